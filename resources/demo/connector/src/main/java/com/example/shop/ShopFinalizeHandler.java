package com.example.shop;

import com.snowflake.connectors.application.configuration.finalization.FinalizeConnectorHandler;
import com.snowflake.snowpark_java.Session;
import com.snowflake.snowpark_java.types.Variant;

/** Finishes the configuration once the shop answers. */
public class ShopFinalizeHandler {

  public static Variant finalizeConnectorConfiguration(Session session, Variant configuration) {
    return FinalizeConnectorHandler.builder(session)
        .withSourceValidator(ignored -> ShopApi.ping())
        .build()
        .finalizeConnectorConfiguration(configuration)
        .toVariant();
  }
}
