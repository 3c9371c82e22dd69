add_subdirectory(ptx)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS analysis/*.cpp ir/*.cpp passes/*.cpp printer/*.cpp sync/*.cpp)
add_library(cocl_translator STATIC translate.cpp pipeline.cpp ${sources})
target_link_libraries(cocl_translator PUBLIC cocl_image PRIVATE cocl_llvm cocl_ptx)
target_compile_options(cocl_translator PRIVATE -Wno-missing-field-initializers)
target_precompile_headers(cocl_translator PRIVATE ir/llvm.h)

add_subdirectory(library)
add_subdirectory(driver)
