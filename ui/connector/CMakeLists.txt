snowdesk_library(ui_connector MOC PUBLIC ui_document PRECOMPILE <QTreeView>)
