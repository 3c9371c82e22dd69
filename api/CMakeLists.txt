# The sources that follow from the table are written while configuring, so that they exist for the toolkit folder and the
# linters before anything is built.
find_package(Python3 3.9 REQUIRED COMPONENTS Interpreter)
file(GLOB inputs *.txt *.py)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${inputs})
execute_process(COMMAND ${Python3_EXECUTABLE} -B ${CMAKE_CURRENT_SOURCE_DIR}/write_sources.py
                        ${PROJECT_BINARY_DIR}/include/cocl_api ${CMAKE_CURRENT_BINARY_DIR}
                COMMAND_ERROR_IS_FATAL ANY)

add_library(cocl_headers INTERFACE)
target_include_directories(cocl_headers INTERFACE ${PROJECT_SOURCE_DIR}/include ${PROJECT_BINARY_DIR}/include)

toolkit_link(include/cocl_api ${PROJECT_BINARY_DIR}/include/cocl_api)
install(DIRECTORY ${PROJECT_BINARY_DIR}/include DESTINATION lib/cocl/toolkit)
