snowdesk_program(bench-window PRIVATE ui_shell ui_channels Qt6::Test PkgConfig::httplib)
