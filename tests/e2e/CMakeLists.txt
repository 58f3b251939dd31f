snowdesk_tests(test-e2e PRIVATE test_ui_support)
add_dependencies(test-e2e snowdesk-cli)
