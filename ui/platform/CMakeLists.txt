snowdesk_library(ui_platform MOC PUBLIC core_platform Qt6::Gui PRIVATE Qt6::DBus)
