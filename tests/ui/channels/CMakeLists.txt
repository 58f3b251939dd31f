snowdesk_tests(test-ui-channels PRIVATE test_ui_support ui_channels Qt6::DBus)
add_dependencies(test-ui-channels snowdesk-cli)
