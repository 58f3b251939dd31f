snowdesk_library(ui_migration MOC PUBLIC ui_document PRECOMPILE <QTableView>)
