snowdesk_tests(test-migration PRIVATE core_workspace)
add_dependencies(test-migration snowdesk-cli)
