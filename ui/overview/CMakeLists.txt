snowdesk_library(ui_overview MOC PUBLIC ui_document)
