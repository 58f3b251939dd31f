snowdesk_tests(test-core-streaming PRIVATE core_streaming)
add_subdirectory(sandboxed)
