snowdesk_tests(test-core-base PRIVATE core_base)
