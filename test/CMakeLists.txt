# Test executables stay out of bin/, which mirrors the installation.
unset(CMAKE_RUNTIME_OUTPUT_DIRECTORY)
unset(CMAKE_LIBRARY_OUTPUT_DIRECTORY)

# All tests share one kernel cache, and none writes to the user's.
set(COCL_TEST_ENVIRONMENT
    COCL_CACHE_DIR=${CMAKE_CURRENT_BINARY_DIR}/cache/cocl
    POCL_CACHE_DIR=${CMAKE_CURRENT_BINARY_DIR}/cache/pocl
    COCL_BUILD_AHEAD=0
    COCL_VERIFY_EACH_PASS=1)

# The variables that run a program on Intel's CPU driver: as users would, with barriers, and with sub-groups of each
# width in Intel's and Khronos's forms. Those keep the scheduler on sub-groups, so that it is tested as GPUs run it.
set(COCL_INTEL_FORMS)
if(COCL_INTEL_DRIVER)
  set(COCL_INTEL_FORMS subgroup portable intel-8 intel-16 intel-32 intel-64 khronos-8 khronos-64)
  # The driver needs the newer C++ library that comes with it.
  cmake_path(GET COCL_INTEL_DRIVER PARENT_PATH intel_folder)
endif()
foreach(form IN LISTS COCL_INTEL_FORMS)
  string(REPLACE intel- subgroup+no-misvectorizes-scheduler+sub-group-width= profile ${form})
  string(REPLACE khronos- khronos+requests-sub-groups+no-misvectorizes-scheduler+sub-group-width= profile ${profile})
  set(COCL_${form}_ENVIRONMENT OCL_ICD_VENDORS=${COCL_INTEL_DRIVER} LD_LIBRARY_PATH=${intel_folder}/..
                               COCL_PROFILE=${profile})
endforeach()

# cocl_add_unit_tests(NAME SOURCES file... LIBRARIES target...)
# One GoogleTest executable that CTest runs as one test, so that its cases share a process and a device.
function(cocl_add_unit_tests name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES")
  add_executable(${name} ${arg_SOURCES})
  target_link_libraries(${name} PRIVATE ${arg_LIBRARIES} GTest::gmock GTest::gtest_main)
  add_test(NAME unit/${name} COMMAND ${name} --gtest_brief=1)
  set_tests_properties(unit/${name} PROPERTIES ENVIRONMENT "${COCL_TEST_ENVIRONMENT}" TIMEOUT 600)
endfunction()

# cocl_add_lit_tests(NAME)
# Runs lit on the current source folder. Its lit.cfg.py finds in lit_config.params: build_dir (the project's),
# output_dir, llvm_tools_dir and filecheck.
function(cocl_add_lit_tests name)
  add_test(NAME lit/${name}
           COMMAND ${COCL_LIT} --succinct --verbose --no-progress-bar ${CMAKE_CURRENT_SOURCE_DIR}
                   -Dbuild_dir=${PROJECT_BINARY_DIR} -Doutput_dir=${CMAKE_CURRENT_BINARY_DIR}
                   -Dllvm_tools_dir=${COCL_LLVM_TOOLS_DIR} -Dfilecheck=${COCL_FILECHECK})
  set_tests_properties(lit/${name} PROPERTIES ENVIRONMENT "${COCL_TEST_ENVIRONMENT}" TIMEOUT 1200)
endfunction()

add_subdirectory(layer)
add_subdirectory(passes)
add_subdirectory(programs)
add_subdirectory(runtime)
add_subdirectory(translator)
add_subdirectory(ptx)
add_subdirectory(driver)
add_subdirectory(bench)
add_subdirectory(differential)
add_subdirectory(fuzz)
