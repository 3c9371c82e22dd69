# The device library: CUDA sources, compiled to one bitcode file that the translator links into device code.
file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *.cu)

# Error bounds are worked out for the operations as written, so nothing is contracted.
# Lanes may pass an uninitialised value to a shuffle, and LLVM would remove the path that does if that were forbidden.
set(flags
  -x cuda --cuda-device-only --cuda-gpu-arch=sm_90 --cuda-feature=+ptx87 --cuda-path=${CMAKE_CURRENT_BINARY_DIR}
  -nocudainc -nocudalib -D__CUDACC__ -std=c++20 -O2 -ffp-contract=off -fno-jump-tables -fno-vectorize -fno-slp-vectorize
  -Xclang -no-enable-noundef-analysis -Wall -Wextra -Werror -Wno-unknown-cuda-version -I${PROJECT_SOURCE_DIR} -I${PROJECT_SOURCE_DIR}/include)

# CMake's compile database leaves out custom commands, so clang-tidy finds the flags here.
list(JOIN flags "\n" lines)
file(CONFIGURE OUTPUT compile_flags.txt CONTENT "${lines}\n")

foreach(source IN LISTS sources)
  string(REPLACE "/" "_" name ${source})
  set(bitcode ${CMAKE_CURRENT_BINARY_DIR}/${name}.bc)
  add_custom_command(
    OUTPUT ${bitcode}
    COMMAND ${COCL_CLANG} ${flags} -MD -MF ${bitcode}.d -MT ${bitcode} -emit-llvm
            -c ${CMAKE_CURRENT_SOURCE_DIR}/${source} -o ${bitcode}
    DEPENDS ${source}
    DEPFILE ${bitcode}.d
    COMMENT "Building device code ${source}"
    VERBATIM)
  list(APPEND bitcodes ${bitcode})
endforeach()

set(library ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/cocl/device.bc)
add_custom_command(
  OUTPUT ${library}
  COMMAND ${CMAKE_COMMAND} -E make_directory ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/cocl
  COMMAND ${COCL_LLVM_TOOLS_DIR}/llvm-link ${bitcodes} -o ${library}
  DEPENDS ${bitcodes}
  COMMENT "Linking the device library"
  VERBATIM)
add_custom_target(cocl_device_library ALL DEPENDS ${library})
