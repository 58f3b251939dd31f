snowdesk_tests(test-core-connector PRIVATE core_workspace)
add_dependencies(test-core-connector snowdesk-cli)
