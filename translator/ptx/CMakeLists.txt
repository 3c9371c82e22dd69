file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(cocl_ptx STATIC ${sources})
target_include_directories(cocl_ptx PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(cocl_ptx PUBLIC cocl_image PRIVATE cocl_llvm_headers)
