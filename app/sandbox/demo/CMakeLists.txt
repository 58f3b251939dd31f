snowdesk_library(sandbox_demo PUBLIC sandbox_engine PRIVATE PkgConfig::zip)
