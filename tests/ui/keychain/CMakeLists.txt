snowdesk_tests(test-ui-keychain PRIVATE test_ui_support Qt6::DBus)
