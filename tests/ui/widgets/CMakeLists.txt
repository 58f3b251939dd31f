snowdesk_tests(test-ui-widgets PRIVATE ui_widgets)
