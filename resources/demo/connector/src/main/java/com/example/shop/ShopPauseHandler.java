package com.example.shop;

import com.snowflake.connectors.application.lifecycle.pause.PauseConnectorHandler;
import com.snowflake.snowpark_java.Session;
import com.snowflake.snowpark_java.types.Variant;

/** Stops the shop's change feed while the connector is paused. */
public class ShopPauseHandler {

  public static Variant pauseConnector(Session session) {
    return PauseConnectorHandler.builder(session)
        .withCallback(ShopApi::unsubscribe)
        .build()
        .pauseConnector()
        .toVariant();
  }
}
