snowdesk_tests(test-sandbox PRIVATE core_sql sandbox_keys ODBC::ODBC PkgConfig::httplib Qt6::Sql)
add_dependencies(test-sandbox snowdesk-sandbox)
