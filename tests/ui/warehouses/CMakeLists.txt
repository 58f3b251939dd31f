snowdesk_tests(test-ui-warehouses PRIVATE test_ui_support ui_warehouses)
