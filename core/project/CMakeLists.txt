snowdesk_library(core_project PUBLIC core_sql PRIVATE simdjson::simdjson)
