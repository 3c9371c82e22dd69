cocl_add_library(nvml LINK_NAMES nvidia-ml SOURCES devices.cpp library.cpp pci.cpp unsupported.cpp)
toolkit_library(lib/stubs/libnvidia-ml.so libcocl_nvml.so)
toolkit_link(lib/libnvidia-ml.so.1 ../../../libcocl_nvml.so)
# The loader takes $ORIGIN from the link's folder.
set_property(TARGET cocl_nvml APPEND PROPERTY INSTALL_RPATH $ORIGIN/../../..)
