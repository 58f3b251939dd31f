add_library(app_allocator OBJECT Allocator.cpp)
# The sanitizers bring an allocator of their own.
if(NOT CMAKE_CXX_FLAGS_RELEASE MATCHES "-fsanitize")
  target_link_libraries(app_allocator PUBLIC PkgConfig::jemalloc)
endif()
