snowdesk_library(core_connector PUBLIC core_plan core_java PRIVATE yaml-cpp)
snowdesk_resources(core_connector sdk/*.json)
