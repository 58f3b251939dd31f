snowdesk_tests(test-live PRIVATE core_workspace)
add_dependencies(test-live snowdesk-cli)
