# libcudart.so.13 defines only the functions whose interface CUDA 13 changed. The loader finds the others in libcocl, which
# it needs. A filter would not do, since the real library's symbols come before a filter's own.
add_library(cocl_as_cudart13 SHARED changed_functions.cpp device_properties.cpp)
target_include_directories(cocl_as_cudart13 PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(cocl_as_cudart13 PRIVATE cocl_runtime ${CMAKE_DL_LIBS})
target_link_options(cocl_as_cudart13 PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map
                                             LINKER:--no-undefined)
set_target_properties(cocl_as_cudart13 PROPERTIES OUTPUT_NAME cudart SUFFIX .so.13 LIBRARY_OUTPUT_DIRECTORY ${toolkit}/loadable
                                                  BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH $ORIGIN/../../..)
