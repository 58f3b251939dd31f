find_package(rapidcheck REQUIRED)

add_subdirectory(support)
add_subdirectory(core/sql)
add_subdirectory(sandbox)
