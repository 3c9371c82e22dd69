cocl_add_library(nvml LINK_NAMES nvidia-ml SOURCES devices.cpp library.cpp pci.cpp unsupported.cpp)
toolkit_library(lib/stubs/libnvidia-ml.so libcocl_nvml.so)
toolkit_soname(cocl_nvml libnvidia-ml.so.1)

add_executable(cocl_smi smi.cpp smi_fields.cpp)
target_include_directories(cocl_smi PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(cocl_smi PRIVATE cocl_nvml cocl_headers)
set_target_properties(cocl_smi PROPERTIES OUTPUT_NAME nvidia-smi RUNTIME_OUTPUT_DIRECTORY ${toolkit}/bin
                                          BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH $ORIGIN/../../..)
