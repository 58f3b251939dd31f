snowdesk_tests(test-core-sql PRIVATE core_sql)
