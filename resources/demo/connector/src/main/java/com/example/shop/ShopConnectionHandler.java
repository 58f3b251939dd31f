package com.example.shop;

import com.snowflake.connectors.application.configuration.connection.ConnectionConfigurationHandler;
import com.snowflake.snowpark_java.Session;
import com.snowflake.snowpark_java.types.Variant;

/** Saves and tests the connection to the shop. */
public class ShopConnectionHandler {

  public static Variant setConnectionConfiguration(Session session, Variant configuration) {
    return ConnectionConfigurationHandler.builder(session)
        .withInputValidator(new ShopAddressValidator())
        .build()
        .setConnectionConfiguration(configuration)
        .toVariant();
  }

  public static Variant testConnection(Session session) {
    return ShopApi.ping().toVariant();
  }
}
