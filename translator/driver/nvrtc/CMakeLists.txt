# Fills lib/cocl/nvrtc with the headers of code that NVRTC compiles.
set(folder ${PROJECT_BINARY_DIR}/lib/cocl/nvrtc)
foreach(header environment.h standard_library.h target_macros.h)
  configure_file(${header} ${folder}/cocl/nvrtc/${header} COPYONLY)
endforeach()

file(GLOB_RECURSE headers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/include/* ${PROJECT_BINARY_DIR}/include/*)
add_custom_command(OUTPUT ${folder}/cocl/nvrtc/forget_clang.h
                   COMMAND ${CMAKE_COMMAND} -DFROM=${PROJECT_SOURCE_DIR}/include -DGENERATED=${PROJECT_BINARY_DIR}/include
                           -DTO=${folder} -DCLANG=${COCL_CLANG} -P ${CMAKE_CURRENT_SOURCE_DIR}/write_headers.cmake
                   DEPENDS write_headers.cmake ${headers}
                   COMMENT "Writing NVRTC's headers"
                   VERBATIM)
add_custom_target(cocl_nvrtc_headers DEPENDS ${folder}/cocl/nvrtc/forget_clang.h)
add_dependencies(cocl cocl_nvrtc_headers)
