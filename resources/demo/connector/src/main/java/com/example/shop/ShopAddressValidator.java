package com.example.shop;

import com.snowflake.connectors.application.configuration.connection.ConnectionConfigurationInputValidator;
import com.snowflake.connectors.common.response.ConnectorResponse;
import com.snowflake.snowpark_java.types.Variant;

/** Accepts only a shop that is reached over HTTPS. */
public class ShopAddressValidator implements ConnectionConfigurationInputValidator {

  @Override
  public ConnectorResponse validate(Variant configuration) {
    Variant address = configuration.asMap().get("shop_url");
    if (address == null || !address.asString().startsWith("https://")) {
      return ConnectorResponse.error("INVALID_INPUT", "shop_url must start with https://");
    }
    return ConnectorResponse.success();
  }
}
