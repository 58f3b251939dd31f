snowdesk_library(ui_widgets MOC PUBLIC ui_theme core_sql PRECOMPILE <QTableView>)
