set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
# Lets the linter run moc without compiling anything.
set(CMAKE_GLOBAL_AUTOGEN_TARGET ON)
set(CMAKE_AUTOGEN_ORIGIN_DEPENDS OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

add_compile_options(-Wall -Wextra -Wpedantic -Werror -Wno-missing-field-initializers)
# Position-independent code would otherwise keep most functions from being inlined.
add_compile_options(-fno-semantic-interposition -fvisibility-inlines-hidden)
# A unity build includes each .cpp file, and GCC then takes its private types for those of a header.
add_compile_options($<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)

# Gives `target` the sources of the current folder, and the headers of the folders it links.
#   PUBLIC, PRIVATE  libraries to link
#   MOC              the folder declares Q_OBJECT classes
#   SUBFOLDERS       its sub-folders are part of it
#   PRECOMPILE       heavy headers that most of its files include
function(snowdesk_sources target)
  cmake_parse_arguments(arg "MOC;SUBFOLDERS" "" "PUBLIC;PRIVATE;PRECOMPILE" ${ARGN})
  file(GLOB sources CONFIGURE_DEPENDS *.cpp *.h)
  if(arg_SUBFOLDERS)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp *.h)
  endif()
  target_sources(${target} PRIVATE ${sources})
  target_link_libraries(${target} PUBLIC ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
  set_target_properties(${target} PROPERTIES AUTOMOC ${arg_MOC})
  if(arg_PRECOMPILE)
    target_precompile_headers(${target} PRIVATE ${arg_PRECOMPILE})
  endif()

  # The include root holds a link to this folder alone, so a wrong-way #include is not found.
  file(RELATIVE_PATH folder ${PROJECT_SOURCE_DIR} ${CMAKE_CURRENT_SOURCE_DIR})
  set(root ${PROJECT_BINARY_DIR}/include/${target})
  cmake_path(GET folder PARENT_PATH parent)
  file(MAKE_DIRECTORY ${root}/${parent})
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR} ${root}/${folder} SYMBOLIC)
  target_include_directories(${target} PUBLIC ${root})
endfunction()

function(snowdesk_library target)
  add_library(${target} STATIC)
  snowdesk_sources(${target} ${ARGN})
endfunction()

function(snowdesk_program target)
  add_executable(${target})
  snowdesk_sources(${target} ${ARGN})
endfunction()

# Compiles the files under resources/ that match the patterns into `target`, at ":/<their path>".
function(snowdesk_resources target)
  list(TRANSFORM ARGN PREPEND ${PROJECT_SOURCE_DIR}/resources/ OUTPUT_VARIABLE patterns)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS ${patterns})
  qt_add_resources(${target} ${target}_files PREFIX / BASE ${PROJECT_SOURCE_DIR}/resources FILES ${files})
endfunction()

# One test program for the current folder, holding every SNOWDESK_TEST class in it.
function(snowdesk_tests target)
  snowdesk_program(${target} MOC PRECOMPILE <QTest> ${ARGN})
  target_link_libraries(${target} PRIVATE test_support)
  set_target_properties(${target} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test-bin)
  add_dependencies(${target} snowdesk-sandbox snowdesk-odbc)
  # Only failures are printed, so that they are not lost among passes and the offscreen platform's warnings.
  add_test(NAME ${target} COMMAND ${target} -silent)
endfunction()
