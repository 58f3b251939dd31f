snowdesk_program(bench-empty-window PRIVATE Qt6::Widgets)
