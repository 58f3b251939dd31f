snowdesk_tests(test-ui-platform PRIVATE ui_platform Qt6::DBus)
