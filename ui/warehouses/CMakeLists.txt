snowdesk_library(ui_warehouses MOC PUBLIC ui_document PRECOMPILE <QTableView>)
