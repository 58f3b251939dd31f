package com.example.shop;

import com.snowflake.connectors.common.response.ConnectorResponse;

/** Where a real connector would call the shop. The demo has no shop, so every call succeeds. */
final class ShopApi {

  private ShopApi() {}

  static ConnectorResponse ping() {
    return ConnectorResponse.success("The shop answered.");
  }

  static ConnectorResponse subscribe() {
    return ConnectorResponse.success("The shop is sending changes.");
  }

  static ConnectorResponse unsubscribe() {
    return ConnectorResponse.success("The shop has stopped sending changes.");
  }
}
