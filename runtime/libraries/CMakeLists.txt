# The libraries that stand in for NVIDIA's. Each is a file of its own, so a program loads only those that it uses.
set(exports ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)

add_library(cocl_libraries_common STATIC common/device.cpp common/status.cpp)
target_include_directories(cocl_libraries_common PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(cocl_libraries_common PUBLIC cocl_headers)
target_compile_definitions(cocl_libraries_common PUBLIC CL_TARGET_OPENCL_VERSION=120)

# cocl_add_library(NAME LINK_NAMES name... SOURCES file... [LIBRARIES target...])
# Builds lib/libcocl_NAME.so, which programs link as -lname. cocl itself compiles the .cu files among the sources.
function(cocl_add_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "LINK_NAMES;SOURCES;LIBRARIES")
  set(target cocl_${name})
  add_library(${target} SHARED ${PROJECT_SOURCE_DIR}/runtime/api/unwind_tables.cpp)
  foreach(source IN LISTS arg_SOURCES)
    if(NOT source MATCHES "\\.cu$")
      target_sources(${target} PRIVATE ${source})
      continue()
    endif()
    set(object ${CMAKE_CURRENT_BINARY_DIR}/${source}.o)
    cmake_path(GET object PARENT_PATH folder)
    file(MAKE_DIRECTORY ${folder})
    add_custom_command(
      OUTPUT ${object}
      COMMAND cocl -std=c++20 -O2 -arch=sm_80 -DCL_TARGET_OPENCL_VERSION=120 -Xcompiler=-fPIC,-Wall,-Wextra,-Werror -I${PROJECT_SOURCE_DIR}
              -MD -MF ${object}.d -MT ${object} -c ${CMAKE_CURRENT_SOURCE_DIR}/${source} -o ${object}
      DEPENDS ${source} cocl cocl_device_library ${COCL_TRANSLATOR_DIR}/common.bc
      DEPFILE ${object}.d
      COMMENT "Building kernels ${name}/${source}"
      VERBATIM)
    target_sources(${target} PRIVATE ${object})
  endforeach()
  target_link_libraries(${target} PRIVATE cocl_libraries_common cocl_runtime OpenCL::OpenCL cocl_standard_headers
                                          ${arg_LIBRARIES})
  target_link_options(${target} PRIVATE LINKER:--version-script=${exports} LINKER:--no-undefined LINKER:-z,nodelete)
  set_target_properties(${target} PROPERTIES SOVERSION ${COCL_SOVERSION} LINKER_LANGUAGE CXX LINK_DEPENDS ${exports}
                                             BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH $ORIGIN)
  add_link_stub(${target} ${target})
  install(TARGETS ${target} LIBRARY DESTINATION lib COMPONENT runtime)
  foreach(link_name IN LISTS arg_LINK_NAMES)
    toolkit_library(lib/lib${link_name}.so lib${target}.so)
    toolkit_library(lib/lib${link_name}_static.a lib${target}.so)
  endforeach()
endfunction()

file(GLOB libraries CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(library IN LISTS libraries)
  cmake_path(GET library PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
