snowdesk_library(ui_document MOC PUBLIC core_workspace ui_widgets)
