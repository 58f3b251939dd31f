snowdesk_tests(test-core-project PRIVATE core_project)
