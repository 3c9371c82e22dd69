cocl_add_unit_tests(image_test SOURCES image_test.cpp LIBRARIES cocl_image)
cocl_add_unit_tests(heap_test SOURCES heap_test.cpp LIBRARIES cocl_image)
