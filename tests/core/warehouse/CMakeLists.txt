snowdesk_tests(test-core-warehouse PRIVATE core_workspace)
add_dependencies(test-core-warehouse snowdesk-cli)
