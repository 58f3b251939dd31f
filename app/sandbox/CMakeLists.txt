find_package(CLI11 REQUIRED)
find_package(ZLIB REQUIRED)

add_subdirectory(catalog)
add_subdirectory(demo)
add_subdirectory(driver)
add_subdirectory(engine)
add_subdirectory(keys)
add_subdirectory(server)

snowdesk_program(snowdesk-sandbox PRIVATE sandbox_demo sandbox_server CLI11::CLI11)
snowdesk_resources(snowdesk-sandbox demo/* sdk/connectors-2.2.json)
add_dependencies(snowdesk-sandbox snowdesk-odbc)
target_compile_definitions(snowdesk-sandbox PRIVATE DRIVER_FILE_NAME="$<TARGET_FILE_NAME:snowdesk-odbc>")
