# At small sizes the benchmark is a test of results, not of speed. Thrust is slow to build, and has a test of its own.
find_package(Python3 3.10 REQUIRED COMPONENTS Interpreter)
add_test(NAME bench/small
         COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/bench.py ${CMAKE_CURRENT_BINARY_DIR}/small
                 --cocl "'${PROJECT_BINARY_DIR}/bin/cocl'" --direct --small --jobs 1 --without thrust)
set_tests_properties(bench/small PROPERTIES ENVIRONMENT "${COCL_TEST_ENVIRONMENT}" TIMEOUT 1200)

set(COCL_ROCM_DIR "" CACHE PATH "A folder that holds AMD's device libraries, for the test that compiles for its GPUs")
add_test(NAME bench/amd
         COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/code/amd_scratch.py
                 --cocl ${PROJECT_BINARY_DIR}/bin/cocl --rocm "${COCL_ROCM_DIR}")
set_tests_properties(bench/amd PROPERTIES ENVIRONMENT "${COCL_TEST_ENVIRONMENT};XDG_CACHE_HOME=${CMAKE_CURRENT_BINARY_DIR}"
                                          TIMEOUT 600)
if(NOT COCL_ROCM_DIR)
  set_tests_properties(bench/amd PROPERTIES DISABLED ON)
endif()
