snowdesk_tests(test-ui-shell PRIVATE test_ui_support)
