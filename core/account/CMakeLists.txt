snowdesk_library(core_account PUBLIC core_sql Qt6::Sql PRIVATE ODBC::ODBC PkgConfig::toml)
