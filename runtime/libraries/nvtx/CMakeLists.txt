cocl_add_library(nvtx LINK_NAMES nvToolsExt SOURCES exports.cpp)
toolkit_soname(cocl_nvtx libnvToolsExt.so.1)
