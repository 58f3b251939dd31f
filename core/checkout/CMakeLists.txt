snowdesk_library(core_checkout PUBLIC core_account PRIVATE PkgConfig::git)
