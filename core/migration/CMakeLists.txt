snowdesk_library(core_migration PUBLIC core_plan core_streaming core_java)
snowdesk_resources(core_migration migration/*.mustache)
