add_subdirectory(empty)
add_subdirectory(window)
set_target_properties(bench-empty-window bench-window PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test-bin)
