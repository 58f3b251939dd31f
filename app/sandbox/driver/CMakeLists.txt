add_library(snowdesk-odbc MODULE)
snowdesk_sources(snowdesk-odbc PRIVATE sandbox_keys PkgConfig::httplib ZLIB::ZLIB)
target_include_directories(snowdesk-odbc SYSTEM PRIVATE ${ODBC_INCLUDE_DIRS})
# The driver's entry points share their names with the driver manager's, and must resolve to its own.
target_link_options(snowdesk-odbc PRIVATE LINKER:-Bsymbolic LINKER:--exclude-libs,ALL LINKER:-z,nodelete)
