cocl_add_unit_tests(driver_tests SOURCES options_test.cpp pieces_test.cpp LIBRARIES cocl_driver)
cocl_add_lit_tests(driver)

# What builds ahead gets only idle cores, so its test runs alone.
set_property(TEST lit/driver APPEND PROPERTY ENVIRONMENT LIT_FILTER_OUT=build_ahead)
cocl_add_lit_tests(build_ahead)
set_property(TEST lit/build_ahead APPEND PROPERTY ENVIRONMENT LIT_FILTER=build_ahead)
set_tests_properties(lit/build_ahead PROPERTIES RUN_SERIAL ON)

# bin/check hides NVIDIA's toolkit from every test but this one.
add_test(NAME driver/installed_toolkit
         COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/Inputs/check_nothing_is_read.sh $<TARGET_FILE:cocl>
                 ${CMAKE_CURRENT_BINARY_DIR}/installed_toolkit)
set_tests_properties(driver/installed_toolkit PROPERTIES LABELS installed_toolkit SKIP_RETURN_CODE 77 TIMEOUT 600)
