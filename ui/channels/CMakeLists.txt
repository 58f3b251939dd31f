snowdesk_library(ui_channels MOC PUBLIC ui_document core_streaming PRIVATE Qt6::DBus PRECOMPILE <QTableView>)
