snowdesk_library(test_support PUBLIC core_base Qt6::Test rapidcheck PRIVATE PkgConfig::httplib Qt6::Widgets)
target_compile_definitions(test_support PUBLIC SNOWDESK_BIN_DIR="${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
