snowdesk_tests(test-core-account PRIVATE core_account)
