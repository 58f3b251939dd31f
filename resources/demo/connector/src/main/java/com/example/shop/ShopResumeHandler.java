package com.example.shop;

import com.snowflake.connectors.application.lifecycle.resume.ResumeConnectorHandler;
import com.snowflake.snowpark_java.Session;
import com.snowflake.snowpark_java.types.Variant;

/** Starts the shop's change feed again. */
public class ShopResumeHandler {

  public static Variant resumeConnector(Session session) {
    return ResumeConnectorHandler.builder(session)
        .withCallback(ShopApi::subscribe)
        .build()
        .resumeConnector()
        .toVariant();
  }
}
