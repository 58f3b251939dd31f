snowdesk_program(snowdesk-cli PRIVATE core_workspace PRECOMPILE <nlohmann/json.hpp>)
