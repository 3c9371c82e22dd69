cocl_add_library(nvtx LINK_NAMES nvToolsExt SOURCES exports.cpp)
toolkit_link(lib/libnvToolsExt.so.1 ../../../libcocl_nvtx.so)
# The loader takes $ORIGIN from the link's folder.
set_property(TARGET cocl_nvtx APPEND PROPERTY INSTALL_RPATH $ORIGIN/../../..)
