# The device library: CUDA sources, compiled to bitcode that the translator links into kernels. common.bc has the common
# code. Each folder of targets/ gives a whole library of its own, in which its functions replace the common ones.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cu)

# Clang would take the version from an installed toolkit, and without one it assumes a version too old for sm_90.
set(ptx_version --cuda-feature=+ptx87 --cuda-path=${CMAKE_CURRENT_BINARY_DIR})

# Error bounds are worked out for the operations as written, so nothing is contracted.
# Lanes may pass an uninitialised value to a shuffle, and LLVM would remove the path that does if that were forbidden.
# Without -fgpu-rdc clang would give the instances of templates internal linkage.
set(optimization -O2 -fno-vectorize -fno-slp-vectorize)
set(flags
  -x cuda --cuda-device-only --cuda-gpu-arch=sm_90 ${ptx_version}
  -fgpu-rdc -nocudainc -nocudalib -D__CUDACC__ -std=c++20 ${optimization} -ffp-contract=off -fno-jump-tables
  -Xclang -no-enable-noundef-analysis -Wall -Wextra -Werror -Wno-unknown-cuda-version
  -I${PROJECT_SOURCE_DIR} -I${PROJECT_SOURCE_DIR}/include -I${PROJECT_BINARY_DIR}/include)

# CMake's compile database leaves out custom commands, so clang-tidy finds the flags here.
list(JOIN flags "\n" lines)
file(CONFIGURE OUTPUT compile_flags.txt CONTENT "${lines}\n")

# The optimiser runs only after linking, or it would inline a common function that a target replaces.
set(libraries common)
foreach(source IN LISTS sources)
  string(REPLACE "/" "_" name ${source})
  set(bitcode ${CMAKE_CURRENT_BINARY_DIR}/${name}.bc)
  add_custom_command(
    OUTPUT ${bitcode}
    COMMAND ${COCL_CLANG} ${flags} -Xclang -disable-llvm-passes -MD -MF ${bitcode}.d -MT ${bitcode} -emit-llvm
            -c ${CMAKE_CURRENT_SOURCE_DIR}/${source} -o ${bitcode}
    DEPENDS ${source}
    DEPFILE ${bitcode}.d
    COMMENT "Building device code ${source}"
    VERBATIM)
  if(source MATCHES "^targets/([^/]+)/")
    list(APPEND libraries ${CMAKE_MATCH_1})
    list(APPEND replacements_${CMAKE_MATCH_1} ${bitcode})
  else()
    list(APPEND common_bitcodes ${bitcode})
  endif()
endforeach()

list(REMOVE_DUPLICATES libraries)
foreach(name IN LISTS libraries)
  set(library ${COCL_TRANSLATOR_DIR}/${name}.bc)
  list(TRANSFORM replacements_${name} PREPEND --override= OUTPUT_VARIABLE overrides)
  add_custom_command(
    OUTPUT ${library}
    COMMAND ${COCL_LLVM_TOOLS_DIR}/llvm-link ${common_bitcodes} ${overrides} -o ${name}.linked.bc
    COMMAND ${COCL_CLANG} --target=nvptx64-nvidia-cuda -march=sm_90 ${ptx_version} -nogpulib ${optimization} -emit-llvm
            -c ${name}.linked.bc -o ${library}
    DEPENDS ${common_bitcodes} ${replacements_${name}}
    COMMENT "Linking the device library ${name}"
    VERBATIM)
  list(APPEND files ${library})
endforeach()
add_custom_target(cocl_device_library ALL DEPENDS ${files})
