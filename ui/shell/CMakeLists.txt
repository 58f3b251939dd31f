snowdesk_library(ui_shell MOC PUBLIC ui_document PRECOMPILE <QMainWindow>)
