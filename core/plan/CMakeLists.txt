snowdesk_library(core_plan PUBLIC core_account)
