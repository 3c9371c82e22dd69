# At small sizes the benchmark is a test of results, not of speed. Thrust is slow to build, and has a test of its own.
find_package(Python3 3.10 REQUIRED COMPONENTS Interpreter)
add_test(NAME bench/small
         COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/bench.py ${CMAKE_CURRENT_BINARY_DIR}/small
                 --cocl "'${PROJECT_BINARY_DIR}/bin/cocl'" --small --jobs 1 --without thrust)
set_tests_properties(bench/small PROPERTIES ENVIRONMENT "${COCL_TEST_ENVIRONMENT}" TIMEOUT 1200)
