snowdesk_library(ui_changes MOC PUBLIC ui_document PRECOMPILE <QTableView>)
