snowdesk_tests(test-core-plan PRIVATE core_plan)
