file(GLOB sources CONFIGURE_DEPENDS frontend/*.cpp frontend/dialect/*.cpp host/*.cpp link/*.cpp options/*.cpp support/*.cpp)
add_library(cocl_driver STATIC build.cpp device_code.cpp foreign_toolkit.cpp session.cpp toolkit_environment.cpp
                               ${sources})
target_link_libraries(cocl_driver PUBLIC cocl_fatbin PRIVATE cocl_translator cocl_llvm)
target_compile_definitions(cocl_driver PUBLIC COCL_VERSION="${PROJECT_VERSION}" COCL_LLVM_MAJOR="${COCL_LLVM_MAJOR}"
                                       PRIVATE COCL_CLANG_PATH="${COCL_CLANG}")
set_source_files_properties(foreign_toolkit.cpp PROPERTIES
                            COMPILE_DEFINITIONS COCL_MULTIARCH="${CMAKE_LIBRARY_ARCHITECTURE}")

add_executable(cocl main.cpp)
target_link_libraries(cocl PRIVATE cocl_driver)
set_target_properties(cocl PROPERTIES INSTALL_RPATH ${COCL_LLVM_LIBRARY_DIR})

add_subdirectory(coriander)
add_subdirectory(nvrtc)

set(openmp_library ${PROJECT_BINARY_DIR}/lib/cocl/openmp.bc)
configure_file(host/openmp/omp.h ${PROJECT_BINARY_DIR}/lib/cocl/include/omp.h COPYONLY)
add_custom_command(OUTPUT ${openmp_library}
                   COMMAND ${COCL_CLANG} -std=c++20 -O2 -fPIC -Wall -Wextra -Werror -emit-llvm -c host/openmp/openmp.cpp
                           -o ${openmp_library}
                   WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
                   DEPENDS host/openmp/openmp.cpp host/openmp/omp.h
                   VERBATIM)
add_custom_target(cocl_openmp_library DEPENDS ${openmp_library})
add_dependencies(cocl cocl_openmp_library)

# Builds lib/cocl/NAME.so. Clang supplies the symbols when it loads a plug-in, and may have been built without RTTI.
function(cocl_add_clang_plugin name)
  add_library(cocl_${name} MODULE ${ARGN})
  target_include_directories(cocl_${name} PRIVATE ${PROJECT_SOURCE_DIR})
  target_link_libraries(cocl_${name} PRIVATE cocl_clang_headers)
  target_compile_options(cocl_${name} PRIVATE -fno-rtti)
  set_target_properties(cocl_${name} PROPERTIES PREFIX "" OUTPUT_NAME ${name}
                                                LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/cocl)
  add_dependencies(cocl cocl_${name})
endfunction()

cocl_add_clang_plugin(diagnostics frontend/plugin/diagnostic_actions.cpp frontend/plugin/diagnostic_recorder.cpp
                                  frontend/plugin/keyword_finder.cpp frontend/plugin/default_device.cpp)
cocl_add_clang_plugin(lambda_traits frontend/plugin/lambda_traits.cpp)
target_sources(cocl_diagnostics PRIVATE frontend/plugin/device_body_skipper.cpp frontend/plugin/warning_filter.cpp)

add_subdirectory(tools)
