snowdesk_library(core_account PUBLIC core_sql Qt6::Sql PRIVATE ODBC::ODBC PkgConfig::odbcinst PkgConfig::toml Qt6Keychain::Qt6Keychain)
