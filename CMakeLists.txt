cmake_minimum_required(VERSION 3.25)
project(Snowdesk VERSION 0.2.0 LANGUAGES CXX)

include(CTest)
include(packaging/cmake/Dependencies.cmake)
include(packaging/cmake/Targets.cmake)

add_subdirectory(core)
add_subdirectory(ui)
add_subdirectory(app)
include(packaging/cmake/Install.cmake)

if(BUILD_TESTING)
  add_subdirectory(tests)
endif()
