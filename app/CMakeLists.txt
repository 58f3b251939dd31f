add_subdirectory(allocator)
add_subdirectory(sandbox)
add_subdirectory(cli)
add_subdirectory(gui)
