snowdesk_library(core_warehouse SUBFOLDERS PUBLIC core_plan core_project)
snowdesk_resources(core_warehouse templates/*.sql)
