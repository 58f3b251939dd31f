snowdesk_tests(test-core-java PRIVATE core_java)
