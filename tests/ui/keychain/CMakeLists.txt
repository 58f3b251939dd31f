snowdesk_tests(test-ui-keychain PRIVATE test_ui_support Qt6::DBus)
add_dependencies(test-ui-keychain snowdesk-cli)
