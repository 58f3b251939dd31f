snowdesk_tests(test-core-streaming-sandboxed PRIVATE core_streaming)
add_dependencies(test-core-streaming-sandboxed snowdesk-cli)
