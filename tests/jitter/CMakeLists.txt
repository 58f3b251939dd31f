add_library(jitter MODULE Jitter.cpp)
set_target_properties(jitter PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test-bin)
