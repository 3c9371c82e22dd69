find_package(Python3 3.10 REQUIRED COMPONENTS Interpreter)

# add_differential_test(NAME GENERATOR COMPILER_OPTIONS RUN_OPTION...), with the command in `compiler`
function(add_differential_test name generator flags)
  add_test(NAME differential/${name}
           COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/run.py ${generator}
                   --cocl "'${compiler}' ${flags}" --timeout 300 ${ARGN})
  # The launches are small, and the driver's optimiser is part of what is tested.
  set_tests_properties(differential/${name} PROPERTIES TIMEOUT 1200
                       ENVIRONMENT "${COCL_TEST_ENVIRONMENT};COCL_POSTPONE_OPTIMIZING=0")
endfunction()

set(compiler ${PROJECT_BINARY_DIR}/bin/cocl)
add_differential_test(warps warps "" --seed 1 --count 4)
add_differential_test(warps_portable warps "" --seed 5 --count 3 --under "env COCL_PROFILE=portable")
add_differential_test(functions functions -O3 --seed 1 --count 4)
add_differential_test(functions_unoptimized functions -O0 --seed 5 --count 2)
# PoCL miscompiles this case if its divergent barriers are linearised.
add_differential_test(functions_portable functions "" --seed 124 --count 1 --under "env COCL_PROFILE=portable")
add_differential_test(functions_debug functions -G --seed 7 --count 2)
add_differential_test(vectors vectors "" --seed 1 --count 4)
add_differential_test(vectors_unoptimized vectors "" --seed 5 --count 16 --batch 16
                      --under "env COCL_POSTPONE_OPTIMIZING=1")

# Blocks of more than 32 threads are folded onto 32 work-items.
add_differential_test(warps_folded warps "" --seed 8 --count 2
                      --under "env COCL_PROFILE=portable COCL_LAYER=group=32 'OPENCL_LAYERS=$<TARGET_FILE:cocl_layer>'")
set(seed 10)
foreach(form IN LISTS COCL_INTEL_FORMS)
  list(JOIN COCL_${form}_ENVIRONMENT "' '" variables)
  add_differential_test(intel-cpu/${form} warps "" --seed ${seed} --count 2 --under "env '${variables}'")
  math(EXPR seed "${seed} + 2")
endforeach()
if(COCL_INTEL_DRIVER)
  # The driver's vectoriser miscompiles this case's scheduler.
  list(JOIN COCL_subgroup_ENVIRONMENT "' '" variables)
  add_differential_test(warps_unvectorized warps "" --seed 194 --count 1 --under "env '${variables}'")
endif()

add_subdirectory(ptx)
