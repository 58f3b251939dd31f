snowdesk_program(snowdesk-cli PRIVATE app_allocator core_workspace PRECOMPILE <nlohmann/json.hpp>)
