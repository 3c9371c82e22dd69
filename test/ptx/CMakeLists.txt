cocl_add_unit_tests(ptx_test SOURCES lower_text.cpp lowering_test.cpp parser_test.cpp LIBRARIES cocl_ptx cocl_llvm)
