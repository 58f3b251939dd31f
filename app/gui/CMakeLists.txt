snowdesk_program(snowdesk PRIVATE ui_shell)
