add_library(jitter MODULE Jitter.cpp)
target_link_libraries(jitter PRIVATE Qt6::Core ${CMAKE_DL_LIBS})
add_executable(check-jitter CheckJitter.cpp)
target_link_libraries(check-jitter PRIVATE core_base)
set_target_properties(jitter check-jitter PROPERTIES
  LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test-bin RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test-bin)
