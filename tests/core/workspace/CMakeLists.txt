snowdesk_tests(test-core-workspace PRIVATE core_workspace)
add_dependencies(test-core-workspace snowdesk-cli)
