snowdesk_tests(test-interruption PRIVATE core_workspace)
add_dependencies(test-interruption snowdesk-cli)
