snowdesk_library(ui_channels MOC PUBLIC ui_document core_streaming PRIVATE ui_platform PRECOMPILE <QTableView>)
