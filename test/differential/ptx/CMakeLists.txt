# Makes the commands cocl-O0 and cocl-O3 here, which build a program by way of PTX; see through_ptx.py.
foreach(level IN ITEMS O0 O3)
  file(GENERATE OUTPUT cocl-${level} CONTENT "#!/bin/sh
exec '${Python3_EXECUTABLE}' '${CMAKE_CURRENT_SOURCE_DIR}/through_ptx.py' '${PROJECT_BINARY_DIR}' \\
  '${COCL_LLVM_TOOLS_DIR}' -${level} \"$@\"
" FILE_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE)
endforeach()

add_library(register_ptx STATIC register_ptx.cpp)

# The functions of the nvidia target's library that are PTX instructions. Other calls of the library stay calls.
set(bitcodes fast_math integer rounding small_floats warp)
list(TRANSFORM bitcodes PREPEND ${PROJECT_BINARY_DIR}/translator/library/targets_nvidia_)
list(TRANSFORM bitcodes APPEND .cu.bc)
add_custom_command(OUTPUT instructions.bc
                   COMMAND ${COCL_LLVM_TOOLS_DIR}/llvm-link ${bitcodes} -o linked.bc
                   COMMAND ${COCL_LLVM_TOOLS_DIR}/opt -O2 linked.bc -o instructions.bc
                   DEPENDS cocl_device_library ${bitcodes}
                   VERBATIM)
add_custom_target(through_ptx ALL DEPENDS instructions.bc register_ptx)

# The test programs that go through PTX, as through-ptx/LEVEL/AREA/NAME. Only the samples run without `-C Long`.
set(folder ${PROJECT_SOURCE_DIR}/test/programs)
file(GLOB programs RELATIVE ${folder} CONFIGURE_DEPENDS ${folder}/*/*.cu)
list(TRANSFORM programs REPLACE "\\.cu$" "")
list(FILTER programs INCLUDE REGEX "^((core|intrinsics|language|ptx|warp)/|api/texture(s|_kinds)$|memory/stored_pointers)")
list(REMOVE_ITEM programs
     language/deep_stacks     # LLVM returns its 60 KiB struct word by word, in 120,000 lines
     language/functions       # LLVM's frames need more than the default stack
     language/print_mistakes  # PTX does not say how many arguments a printf has
     language/stack_refused   # expects the error that source gets
     ptx/distant_branches     # its branches skip the moves that LLVM puts between asm statements
     ptx/sm_90                # the PTX is for sm_80
     ptx/statements           # LLVM lacks the "C" constraint
     warp/lockstep)           # expects the two sides of a branch in the source's order
set(samples O0/core/generic_pointers O0/core/symbols O0/language/calls O0/language/printf_assert
            O3/core/struct_args O3/intrinsics/rough_math O3/warp/shuffle)

foreach(level IN ITEMS O0 O3)
  set(compiler ${CMAKE_CURRENT_BINARY_DIR}/cocl-${level})
  add_differential_test(through-ptx/${level}/functions functions "" --seed 20 --count 3)
  # At -O0 this case waits on a plain load whose address it keeps in its frame.
  add_differential_test(through-ptx/${level}/warps warps "" --seed 200 --count 1)
  foreach(name IN LISTS programs)
    set(only_if_asked CONFIGURATIONS Long)
    if(${level}/${name} IN_LIST samples)
      set(only_if_asked)
    endif()
    add_test(NAME through-ptx/${level}/${name} ${only_if_asked}
             COMMAND ${folder}/run --compile ${compiler} ${folder}/${name}.cu ${CMAKE_CURRENT_BINARY_DIR}/${level}/${name})
    set_tests_properties(through-ptx/${level}/${name} PROPERTIES ENVIRONMENT "${COCL_TEST_ENVIRONMENT}" TIMEOUT 600)
  endforeach()
endforeach()
