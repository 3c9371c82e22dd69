add_subdirectory(ptx)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS analysis/*.cpp ir/*.cpp matrix/*.cpp passes/*.cpp printer/*.cpp sync/*.cpp
     vector/*.cpp)
add_library(cocl_translator STATIC lower.cpp pipeline.cpp ptx_units.cpp stored_code.cpp translate.cpp ${sources})
target_link_libraries(cocl_translator PUBLIC cocl_image PRIVATE cocl_llvm_headers cocl_ptx)
target_compile_options(cocl_translator PRIVATE -Wno-missing-field-initializers)
target_precompile_headers(cocl_translator PRIVATE ir/llvm.h)

add_executable(cocl_translator_server server/main.cpp server/worker.cpp)
target_link_libraries(cocl_translator_server PRIVATE cocl_translator cocl_protocol cocl_llvm_static)
# Without relocations it starts sooner, and forks with fewer pages to copy.
target_link_options(cocl_translator_server PRIVATE -no-pie LINKER:--gc-sections)
set_target_properties(cocl_translator_server PROPERTIES OUTPUT_NAME cocl-translator RUNTIME_OUTPUT_DIRECTORY ${COCL_TRANSLATOR_DIR})

add_subdirectory(library)
add_subdirectory(driver)
