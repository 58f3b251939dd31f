snowdesk_library(core_java PUBLIC core_base PRIVATE PkgConfig::zip)
