list(APPEND COCL_TEST_ENVIRONMENT LSAN_OPTIONS=suppressions=${CMAKE_CURRENT_SOURCE_DIR}/driver_leaks.txt)

cocl_add_unit_tests(runtime_parts SOURCES forecast_test.cpp parts_test.cpp specializer_test.cpp random_state_test.cpp small_transfers_test.cpp targets_test.cpp
                    LIBRARIES cocl_runtime_core)

# These use libcocl as a program does, with kernels written in OpenCL C, so they need no compiler and suit sanitizers.
cocl_add_unit_tests(runtime_api
                    SOURCES driver_graph_test.cpp driver_memory_test.cpp entry_points_test.cpp errors_test.cpp graph_test.cpp
                            memory_test.cpp module_test.cpp registration_test.cpp stream_test.cpp
                    LIBRARIES cocl_image cocl_runtime cocl_lz4 cocl_zstd)
set(two_devices "POCL_DEVICES=pthread pthread")
set_property(TEST unit/runtime_api APPEND PROPERTY ENVIRONMENT ${two_devices})

add_test(NAME unit/runtime_api_separate_memory COMMAND runtime_api --gtest_brief=1)
set_tests_properties(unit/runtime_api_separate_memory PROPERTIES TIMEOUT 600
                     ENVIRONMENT "${COCL_TEST_ENVIRONMENT};${two_devices};COCL_SHARE_HOST_MEMORY=0")

cocl_add_unit_tests(runtime_ptx SOURCES ptx_loading_test.cpp LIBRARIES cocl_image cocl_runtime)

cocl_add_unit_tests(runtime_small_groups SOURCES small_groups_test.cpp LIBRARIES cocl_image cocl_runtime)
set_property(TEST unit/runtime_small_groups APPEND PROPERTY ENVIRONMENT OPENCL_LAYERS=$<TARGET_FILE:cocl_layer>
             COCL_LAYER=rocm+stated-group=512+sub-group-answer=32 COCL_PROFILE=amd)

add_test(NAME self-test COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/self_test.sh $<TARGET_FILE:cocl> $<TARGET_FILE:cocl_layer>)
set_tests_properties(self-test PROPERTIES TIMEOUT 600 ENVIRONMENT "${COCL_TEST_ENVIRONMENT}")

add_test(NAME docs/api COMMAND python3 -B ${PROJECT_SOURCE_DIR}/api/write_page.py --check)
