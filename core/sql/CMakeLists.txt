snowdesk_library(core_sql PUBLIC core_base)
