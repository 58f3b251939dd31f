snowdesk_tests(test-ui-migration PRIVATE test_ui_support ui_migration)
