find_package(Threads REQUIRED)

# Everything below the C entry points. Unit tests and cocl-devices link it too.
file(GLOB core_sources CONFIGURE_DEPENDS support/*.cpp device/*.cpp memory/*.cpp stream/*.cpp program/*.cpp launch/*.cpp
     graph/*.cpp texture/*.cpp)
add_library(cocl_runtime_core STATIC ${core_sources})
target_include_directories(cocl_runtime_core PUBLIC ${PROJECT_SOURCE_DIR}/include)
target_compile_definitions(cocl_runtime_core PUBLIC CL_TARGET_OPENCL_VERSION=120)
target_link_libraries(cocl_runtime_core PUBLIC cocl_protocol OpenCL::OpenCL Threads::Threads ${CMAKE_DL_LIBS})

file(GLOB_RECURSE api_sources CONFIGURE_DEPENDS api/*.cpp)
add_library(cocl_runtime SHARED ${api_sources})
target_link_libraries(cocl_runtime PRIVATE cocl_runtime_core)
target_include_directories(cocl_runtime INTERFACE ${PROJECT_SOURCE_DIR}/include)
# Its threads and its exit handlers outlive a plug-in that loaded it, so it is never unloaded.
target_link_options(cocl_runtime PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map LINKER:-z,nodelete)
set_target_properties(cocl_runtime PROPERTIES OUTPUT_NAME cocl SOVERSION ${COCL_SOVERSION}
                                              LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
add_link_stub(cocl_runtime cocl)
set_target_properties(cocl_runtime cocl_runtime_core PROPERTIES CXX_VISIBILITY_PRESET hidden)

add_executable(cocl_devices list_devices.cpp)
target_link_libraries(cocl_devices PRIVATE cocl_runtime_core)
set_target_properties(cocl_devices PROPERTIES OUTPUT_NAME cocl-devices RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/cocl)
