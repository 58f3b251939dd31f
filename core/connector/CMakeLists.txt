snowdesk_library(core_connector SUBFOLDERS PUBLIC core_plan core_java PRIVATE yaml-cpp)
snowdesk_resources(core_connector sdk/*.json)
