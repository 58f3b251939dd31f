snowdesk_program(bench-window PRIVATE app_allocator ui_shell ui_channels Qt6::Test PkgConfig::httplib)
