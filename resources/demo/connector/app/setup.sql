-- The Connectors SDK
EXECUTE IMMEDIATE FROM 'connectors-sdk-components/all.sql';
EXECUTE IMMEDIATE FROM 'connectors-sdk-components/task_reactor.sql';
EXECUTE IMMEDIATE FROM 'connectors-sdk-components/external-connection/setup_external_integration.sql';

-- References
CREATE OR REPLACE PROCEDURE PUBLIC.REGISTER_REFERENCE(reference_name STRING, operation STRING, target STRING)
    RETURNS STRING
    LANGUAGE SQL
    AS
    BEGIN
        IF (operation = 'ADD') THEN
            SELECT SYSTEM$SET_REFERENCE(:reference_name, :target);
        ELSE
            SELECT SYSTEM$REMOVE_REFERENCE(:reference_name);
        END IF;
        RETURN operation;
    END;
GRANT USAGE ON PROCEDURE PUBLIC.REGISTER_REFERENCE(STRING, STRING, STRING) TO APPLICATION ROLE ADMIN;

-- Connecting to the shop
CREATE OR REPLACE PROCEDURE PUBLIC.SET_CONNECTION_CONFIGURATION(connection_configuration VARIANT)
    RETURNS VARIANT
    LANGUAGE JAVA
    RUNTIME_VERSION = '11'
    PACKAGES = ('com.snowflake:snowpark:1.14.0')
    IMPORTS = ('/connectors-native-sdk.jar', '/shop-connector.jar')
    HANDLER = 'com.example.shop.ShopConnectionHandler.setConnectionConfiguration';
GRANT USAGE ON PROCEDURE PUBLIC.SET_CONNECTION_CONFIGURATION(VARIANT) TO APPLICATION ROLE ADMIN;

CREATE OR REPLACE PROCEDURE PUBLIC.TEST_CONNECTION()
    RETURNS VARIANT
    LANGUAGE JAVA
    RUNTIME_VERSION = '11'
    PACKAGES = ('com.snowflake:snowpark:1.14.0')
    IMPORTS = ('/connectors-native-sdk.jar', '/shop-connector.jar')
    HANDLER = 'com.example.shop.ShopConnectionHandler.testConnection';

CREATE OR REPLACE PROCEDURE PUBLIC.FINALIZE_CONNECTOR_CONFIGURATION(custom_configuration VARIANT)
    RETURNS VARIANT
    LANGUAGE JAVA
    RUNTIME_VERSION = '11'
    PACKAGES = ('com.snowflake:snowpark:1.14.0')
    IMPORTS = ('/connectors-native-sdk.jar', '/shop-connector.jar')
    HANDLER = 'com.example.shop.ShopFinalizeHandler.finalizeConnectorConfiguration';
GRANT USAGE ON PROCEDURE PUBLIC.FINALIZE_CONNECTOR_CONFIGURATION(VARIANT) TO APPLICATION ROLE ADMIN;

-- Pausing and resuming
CREATE OR REPLACE PROCEDURE PUBLIC.PAUSE_CONNECTOR()
    RETURNS VARIANT
    LANGUAGE JAVA
    RUNTIME_VERSION = '11'
    PACKAGES = ('com.snowflake:snowpark:1.14.0')
    IMPORTS = ('/connectors-native-sdk.jar', '/shop-connector.jar')
    HANDLER = 'com.example.shop.ShopPauseHandler.pauseConnector';
GRANT USAGE ON PROCEDURE PUBLIC.PAUSE_CONNECTOR() TO APPLICATION ROLE ADMIN;

CREATE OR REPLACE PROCEDURE PUBLIC.RESUME_CONNECTOR()
    RETURNS VARIANT
    LANGUAGE JAVA
    RUNTIME_VERSION = '11'
    PACKAGES = ('com.snowflake:snowpark:1.14.0')
    IMPORTS = ('/connectors-native-sdk.jar', '/shop-connector.jar')
    HANDLER = 'com.example.shop.ShopResumeHandler.resumeConnector';
GRANT USAGE ON PROCEDURE PUBLIC.RESUME_CONNECTOR() TO APPLICATION ROLE ADMIN;

-- What the shop offers for ingestion
CREATE OR REPLACE PROCEDURE PUBLIC.LIST_SHOP_FEEDS()
    RETURNS VARIANT
    LANGUAGE SQL
    AS
    BEGIN
        RETURN OBJECT_CONSTRUCT('response_code', 'OK', 'feeds', ARRAY_CONSTRUCT('orders', 'products', 'returns'));
    END;
GRANT USAGE ON PROCEDURE PUBLIC.LIST_SHOP_FEEDS() TO APPLICATION ROLE ADMIN;
GRANT USAGE ON PROCEDURE PUBLIC.LIST_SHOP_FEEDS() TO APPLICATION ROLE VIEWER;

-- External access comes last: replacing a procedure would detach it.
CALL PUBLIC.SETUP_EXTERNAL_INTEGRATION_WITH_REFERENCES(ARRAY_CONSTRUCT(
    'PUBLIC.TEST_CONNECTION()',
    'PUBLIC.FINALIZE_CONNECTOR_CONFIGURATION(VARIANT)'));
