# At small sizes the benchmark is a test of results, not of speed. Thrust is slow to build, and has a test of its own.
find_package(Python3 3.10 REQUIRED COMPONENTS Interpreter)
add_test(NAME bench/small
         COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/bench.py ${CMAKE_CURRENT_BINARY_DIR}/small
                 --cocl "'${PROJECT_BINARY_DIR}/bin/cocl'" --direct --openmp g++ --small --jobs 1
                 --without thrust)
set_tests_properties(bench/small PROPERTIES ENVIRONMENT "${COCL_TEST_ENVIRONMENT};COCL_POSTPONE_OPTIMIZING=0" TIMEOUT 1200)
add_test(NAME bench/libraries
         COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/bench.py ${CMAKE_CURRENT_BINARY_DIR}/libraries
                 --cocl "'${PROJECT_BINARY_DIR}/bin/cocl'" --libraries --small --jobs 1)
set_tests_properties(bench/libraries PROPERTIES ENVIRONMENT "${COCL_TEST_ENVIRONMENT}" TIMEOUT 1200)

find_path(COCL_AMD_DEVICE_LIBRARIES oclc_isa_version_942.bc HINTS ENV ROCM_PATH
          PATH_SUFFIXES lib/amdgcn/bitcode amdgcn/bitcode)
if(COCL_AMD_DEVICE_LIBRARIES)
  add_test(NAME bench/amd
           COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/code/amd_scratch.py
                   --cocl ${PROJECT_BINARY_DIR}/bin/cocl --rocm ${COCL_AMD_DEVICE_LIBRARIES})
  set_tests_properties(bench/amd PROPERTIES TIMEOUT 600
                       ENVIRONMENT "${COCL_TEST_ENVIRONMENT};XDG_CACHE_HOME=${CMAKE_CURRENT_BINARY_DIR}")
endif()
