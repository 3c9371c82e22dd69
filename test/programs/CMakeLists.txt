# Each AREA/NAME.cu is a self-checking program and the test programs/AREA/NAME. These comment lines steer it:
#   // flags: OPTION...       more compiler options; relative paths start at the program's folder
#   // environment: A=1 B=2   variables for the run
#   // also with: A=1 B=2     also run it once with each variable, as A=1/AREA/NAME
#   // layer: ROLE            also run it on the GPU that test/layer makes of that role, as ROLE/AREA/NAME
#   // oclgrind: OPTION...    also run it as oclgrind/AREA/NAME, where any report fails; the options may be empty
file(GLOB programs RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS */*.cu)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${programs})
set(runner ${CMAKE_CURRENT_SOURCE_DIR}/run)

# These also run on a GPU with 256 work-items in a group, 32 KiB of local memory, no double and no 64-bit atomics. The
# others would add little, or take the driver minutes to build in the portable profile.
set(on_small_gpu
    core/.* memory/stored_pointers memory/host_atomics
    "api/(after_fault|copies|driver|graphs|host_memory|specialized|textures)"
    "intrinsics/(exact_math|fast_math|groups|math_double|rounding|simd|small_floats)"
    "language/(calls|dynamic_parallelism|heap|large_shared|odd_types|parameters|printf_assert)"
    "libraries/(cublas|cudnn_convolution|cufft|curand)" "ptx/(memory|mma_sync|module_addresses|warp_slots|wmma)" warp/.*)
list(JOIN on_small_gpu | on_small_gpu)

# These also run in each of COCL_INTEL_FORMS, as intel-cpu/FORM/AREA/NAME.
set(with_sub_groups "warp/.*|intrinsics/groups|language/clamped_casts|ptx/(synchronization|warp_slots)")
set(sets_own_profile warp/deadlock)

# These run only with `-C Long`. Each is slow to build, and nearly repeats a test that always runs.
set(long_tests
    "COCL_PROFILE=portable/(core|warp)/.*"                        # small-gpu has that profile too
    "intel-cpu/intel-(16|64)/.*"                                  # khronos-64, and the differential tests of these forms
    "intel-cpu/khronos-(8|64)/intrinsics/groups"                  # intel-8, intel-32, and warp/cooperative_groups
    "intel-cpu/khronos-(8|64)/ptx/synchronization"                # intel-8 and intel-32
    "intel-cpu/matrix-unit-16/ptx/.*")                            # matrix-unit-8, and cublas_tiles on this unit
list(JOIN long_tests | long_tests)

# add_rerun(TEST PROGRAM MODE TOOL VARIABLE...): runs the program that programs/PROGRAM compiled; see `run`.
function(add_rerun test name mode tool)
  if(test MATCHES "^(${long_tests})$")
    set(only_if_asked CONFIGURATIONS Long)
  endif()
  add_test(NAME ${test} ${only_if_asked}
           COMMAND ${runner} ${mode} ${tool} ${CMAKE_CURRENT_SOURCE_DIR}/${name}.cu ${CMAKE_CURRENT_BINARY_DIR}/${name})
  set(variables ${COCL_TEST_ENVIRONMENT} ${ARGN})
  set_tests_properties(${test} PROPERTIES FIXTURES_REQUIRED ${name} ENVIRONMENT "${variables}" TIMEOUT 600)
endfunction()

foreach(program IN LISTS programs)
  string(REGEX REPLACE "\\.cu$" "" name ${program})
  set(source ${CMAKE_CURRENT_SOURCE_DIR}/${program})
  set(executable ${CMAKE_CURRENT_BINARY_DIR}/${name})

  add_test(NAME programs/${name} COMMAND ${runner} --compile ${PROJECT_BINARY_DIR}/bin/cocl ${source} ${executable})
  set_tests_properties(programs/${name} PROPERTIES FIXTURES_SETUP ${name} ENVIRONMENT "${COCL_TEST_ENVIRONMENT}"
                                                   TIMEOUT 600)

  file(STRINGS ${source} lines REGEX "^// also with:")
  string(REGEX MATCHALL "[A-Z_]+=[a-z0-9]+" settings "${lines}")
  foreach(setting IN LISTS settings)
    add_rerun(${setting}/${name} ${name} --with ${setting})
  endforeach()

  file(STRINGS ${source} roles REGEX "^// layer:")
  list(TRANSFORM roles REPLACE "^// layer: *" "")
  if(name MATCHES "^(${on_small_gpu})$")
    list(APPEND roles small-gpu)
  endif()
  foreach(role IN LISTS roles)
    add_rerun(${role}/${name} ${name} --with COCL_LAYER=${role} OPENCL_LAYERS=$<TARGET_FILE:cocl_layer>)
  endforeach()

  if(name MATCHES "^(${with_sub_groups})$" AND NOT name IN_LIST sets_own_profile)
    foreach(form IN LISTS COCL_INTEL_FORMS)
      add_rerun(intel-cpu/${form}/${name} ${name} --with COCL_DEVICE=cpu ${COCL_${form}_ENVIRONMENT})
    endforeach()
  endif()

  file(STRINGS ${source} wants_oclgrind REGEX "^// oclgrind:")
  if(wants_oclgrind AND COCL_OCLGRIND)
    add_rerun(oclgrind/${name} ${name} --oclgrind ${COCL_OCLGRIND})
  endif()
endforeach()

# The layouts of Intel's matrix extension, on the layer's model of it.
if(COCL_INTEL_DRIVER)
  foreach(width IN ITEMS 8 16)
    foreach(name IN ITEMS ptx/fragment_chains ptx/mma_sync libraries/cublas_tiles)
      math(EXPR lanes "2 * ${width}")
      add_rerun(intel-cpu/matrix-unit-${width}/${name} ${name}
                --with COCL_PROFILE=subgroup+sub-group-width=${lanes}+matrix-width=${width} ${COCL_intel-32_ENVIRONMENT}
                OPENCL_LAYERS=$<TARGET_FILE:cocl_layer> COCL_LAYER=matrix-unit=${width} COCL_GEMM=wmma64x64)
    endforeach()
  endforeach()
endif()
