snowdesk_library(sandbox_server PUBLIC sandbox_engine sandbox_keys PRIVATE PkgConfig::httplib)
