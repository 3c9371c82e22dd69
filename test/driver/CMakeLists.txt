cocl_add_unit_tests(driver_tests SOURCES options_test.cpp pieces_test.cpp LIBRARIES cocl_driver)
cocl_add_lit_tests(driver)
