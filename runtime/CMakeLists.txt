find_package(Threads REQUIRED)

# Parsing these takes much of the time that the compiler and clang-tidy spend on a short file.
add_library(cocl_standard_headers INTERFACE)
target_precompile_headers(cocl_standard_headers INTERFACE <algorithm> <array> <atomic> <chrono> <cmath> <functional> <map>
                          <memory> <mutex> <optional> <set> <span> <string> <thread> <unordered_map> <vector>)

# Everything below the C entry points. Unit tests and cocl-devices link it too.
file(GLOB core_sources CONFIGURE_DEPENDS support/*.cpp device/*.cpp memory/*.cpp stream/*.cpp program/*.cpp launch/*.cpp
     launch/checks/*.cpp ahead/*.cpp graph/*.cpp texture/*.cpp)
add_library(cocl_runtime_core STATIC ${core_sources})
target_compile_definitions(cocl_runtime_core PUBLIC CL_TARGET_OPENCL_VERSION=120)
target_link_libraries(cocl_runtime_core PUBLIC cocl_fatbin cocl_headers cocl_protocol OpenCL::OpenCL Threads::Threads ${CMAKE_DL_LIBS}
                                               cocl_standard_headers)

file(GLOB_RECURSE api_sources CONFIGURE_DEPENDS api/*.cpp)
add_library(cocl_runtime SHARED ${api_sources} ${PROJECT_BINARY_DIR}/api/forwarding.cpp
                                ${PROJECT_BINARY_DIR}/api/symbols.cpp)
target_link_libraries(cocl_runtime PRIVATE cocl_runtime_core INTERFACE cocl_headers)
# Its threads and its exit handlers outlive a plug-in that loaded it, so it is never unloaded.
target_link_options(cocl_runtime PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map LINKER:-z,nodelete)
# Its entry points call each other, and must not reach another runtime's function of the same name.
target_link_options(cocl_runtime PRIVATE LINKER:-Bsymbolic-functions LINKER:--no-undefined)
set_target_properties(cocl_runtime PROPERTIES OUTPUT_NAME cocl SOVERSION ${COCL_SOVERSION}
                                              LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
add_link_stub(cocl_runtime cocl)
target_link_options(cocl_runtime_stub PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
toolkit_soname(cocl_runtime libcuda.so.1 SYMBOLS cu[A-Z])
toolkit_soname(cocl_runtime libcudart.so.12 SYMBOLS _*cuda)
toolkit_soname(cocl_runtime libnvrtc.so.12 SYMBOLS nvrtc ALSO libnvrtc.so.11.2 libnvrtc.so.13)
set_target_properties(cocl_runtime cocl_runtime_core PROPERTIES CXX_VISIBILITY_PRESET hidden)

add_executable(cocl_devices list_devices.cpp)
target_link_libraries(cocl_devices PRIVATE cocl_runtime_core)
set_target_properties(cocl_devices PROPERTIES OUTPUT_NAME cocl-devices RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/cocl)

# The kernels of launch/checks. They are kept beside the translator, without which they cannot run.
set(checks_source ${CMAKE_CURRENT_SOURCE_DIR}/launch/checks/kernels.cu)
set(checks_image ${COCL_TRANSLATOR_DIR}/checks.image)
add_custom_command(OUTPUT ${checks_image}
                   COMMAND cocl -std=c++20 -arch=sm_80 -ptx -I${PROJECT_SOURCE_DIR} ${checks_source} -o ${checks_image}
                   DEPENDS ${checks_source} launch/checks/inputs.h cocl cocl_device_library ${COCL_TRANSLATOR_DIR}/common.bc
                   COMMENT "Building the kernels of the runtime's checks"
                   VERBATIM)
add_custom_target(cocl_checks ALL DEPENDS ${checks_image})

add_executable(cocl_self_test self_test.cpp)
target_include_directories(cocl_self_test PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(cocl_self_test PRIVATE cocl_runtime)
add_dependencies(cocl_self_test cocl_checks)
set_target_properties(cocl_self_test PROPERTIES OUTPUT_NAME cocl-self-test RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/cocl
                                                BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH $ORIGIN/..)

add_executable(cocl_warm_cache warm_cache.cpp)
target_include_directories(cocl_warm_cache PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(cocl_warm_cache PRIVATE cocl_runtime)
set_target_properties(cocl_warm_cache PROPERTIES OUTPUT_NAME cocl-warm-cache RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/cocl
                                                 BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH $ORIGIN/..)

set_source_files_properties(api/self_test.cpp PROPERTIES COMPILE_DEFINITIONS COCL_VERSION="${PROJECT_VERSION}")
