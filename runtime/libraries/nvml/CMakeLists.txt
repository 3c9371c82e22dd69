cocl_add_library(nvml LINK_NAMES nvidia-ml SOURCES devices.cpp library.cpp pci.cpp unsupported.cpp)
toolkit_library(lib/stubs/libnvidia-ml.so libcocl_nvml.so)
toolkit_soname(cocl_nvml libnvidia-ml.so.1)
