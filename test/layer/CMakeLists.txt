# An OpenCL layer that makes the installed device play a GPU; see role.h.
add_library(cocl_layer MODULE commands.cpp device.cpp layer.cpp memory.cpp programs.cpp role.cpp)
target_include_directories(cocl_layer PRIVATE ${PROJECT_SOURCE_DIR} ${OpenCL_INCLUDE_DIR})
target_compile_definitions(cocl_layer PRIVATE CL_TARGET_OPENCL_VERSION=300)
set_target_properties(cocl_layer PROPERTIES CXX_VISIBILITY_PRESET hidden)
target_link_options(cocl_layer PRIVATE LINKER:-z,nodelete)
