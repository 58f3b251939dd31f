snowdesk_library(core_base PUBLIC core_platform tl::expected nlohmann_json::nlohmann_json PRIVATE Qt6::Concurrent OpenSSL::Crypto ${CSV_LIBRARY})
target_compile_definitions(core_base PUBLIC SNOWDESK_VERSION="${PROJECT_VERSION}")
