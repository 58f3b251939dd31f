snowdesk_program(snowdesk PRIVATE app_allocator ui_shell)
