cocl_add_lit_tests(passes)
