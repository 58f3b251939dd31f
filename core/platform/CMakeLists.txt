snowdesk_library(core_platform PUBLIC Qt6::Core)
