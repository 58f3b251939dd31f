snowdesk_tests(test-ui-shell PRIVATE test_ui_support)
add_dependencies(test-ui-shell snowdesk-cli)
