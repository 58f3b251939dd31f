snowdesk_tests(test-ui-connector PRIVATE test_ui_support ui_connector)
