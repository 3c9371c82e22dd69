cocl_add_unit_tests(image_test SOURCES image_test.cpp target_test.cpp fatbin_test.cpp
                    LIBRARIES cocl_fatbin cocl_lz4 cocl_zstd)
cocl_add_unit_tests(heap_test SOURCES heap_test.cpp LIBRARIES cocl_image)

cocl_add_unit_tests(library_interface_test SOURCES library_interface_test.cpp LIBRARIES cocl_llvm)
target_compile_definitions(library_interface_test PRIVATE COCL_LIBRARY_FOLDER="${COCL_TRANSLATOR_DIR}"
                           COCL_INTERFACE_FILE="${CMAKE_CURRENT_SOURCE_DIR}/library_interface.txt")
