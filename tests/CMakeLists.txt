find_package(rapidcheck REQUIRED)

add_subdirectory(support)
add_subdirectory(core/base)
add_subdirectory(core/sql)
add_subdirectory(sandbox)
add_subdirectory(ui/support)
add_subdirectory(e2e)
