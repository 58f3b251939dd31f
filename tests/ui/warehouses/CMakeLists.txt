snowdesk_tests(test-ui-warehouses PRIVATE test_ui_support ui_warehouses)
add_dependencies(test-ui-warehouses snowdesk-cli)
