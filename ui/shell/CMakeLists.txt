snowdesk_library(ui_shell MOC PUBLIC ui_document
  PRIVATE ui_overview ui_connector ui_warehouses ui_channels ui_migration ui_changes PRECOMPILE <QMainWindow>)
