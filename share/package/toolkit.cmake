# Lays out lib/cocl/toolkit, which build systems take for a CUDA toolkit. Its paths to the rest of cocl are relative.
set(toolkit ${PROJECT_BINARY_DIR}/lib/cocl/toolkit)
set(toolkit_target targets/${CMAKE_SYSTEM_PROCESSOR}-linux)

function(toolkit_link name target)
  cmake_path(GET name PARENT_PATH folder)
  file(MAKE_DIRECTORY ${toolkit}/${folder})
  file(CREATE_LINK ${target} ${toolkit}/${name} SYMBOLIC)
endfunction()

# add_filter(FILTER TARGET SYMBOLS): makes the shared library FILTER an ELF filter of TARGET. It has those of TARGET's
# functions that start with a match of SYMBOLS. They satisfy the linker, and the loader takes each from the real library.
function(add_filter filter target symbols)
  set(source ${CMAKE_CURRENT_BINARY_DIR}/${filter}.c)
  add_custom_command(OUTPUT ${source}
                     COMMAND ${CMAKE_COMMAND} -DNM=${CMAKE_NM} -DLIBRARY=$<TARGET_FILE:${target}> -DSYMBOLS=${symbols}
                             -DOUTPUT=${source} -P ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/write_stub.cmake
                     DEPENDS ${target}
                     VERBATIM)
  add_library(${filter} SHARED ${source})
  target_link_options(${filter} PRIVATE LINKER:--filter=$<TARGET_SONAME_FILE_NAME:${target}> LINKER:-z,nodelete)
  set_target_properties(${filter} PROPERTIES BUILD_WITH_INSTALL_RPATH ON)
endfunction()

# add_link_stub(TARGET NAME): makes lib/cocl/stubs/libNAME.so for the shared library TARGET.
#
# Build systems add no rpath for what they take to be a static library or a system folder, so a program that named the
# library by its soname would not start. The stub has no soname, so the program records the stub's full path.
function(add_link_stub target name)
  add_filter(${target}_stub ${target} "")
  set_target_properties(${target}_stub PROPERTIES OUTPUT_NAME ${name} NO_SONAME ON INSTALL_RPATH $ORIGIN/../..
                                                  LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib/cocl/stubs)
endfunction()

# toolkit_soname(TARGET SONAME [SYMBOLS REGEX] [ALSO NAME...]): makes lib/SONAME, for programs that load NVIDIA's library
# of that name, or were linked with it.
#
# The names that end in .so are linker scripts in lib/, so the loader has a folder of its own, loadable/. It also has the
# sonames in ALSO, which other releases with the same interface have.
function(toolkit_soname target soname)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" SYMBOLS ALSO)
  string(REGEX MATCH "^lib(.+)(\\.so.+)$" match ${soname})
  set(name ${CMAKE_MATCH_1})
  set(suffix ${CMAKE_MATCH_2})
  add_filter(cocl_as_${name} ${target} "${arg_SYMBOLS}")
  # NVIDIA's libraries give each symbol the soname as its version, and programs ask for that.
  target_link_options(cocl_as_${name} PRIVATE LINKER:--default-symver)
  set_target_properties(cocl_as_${name} PROPERTIES OUTPUT_NAME ${name} SUFFIX ${suffix} INSTALL_RPATH $ORIGIN/../../..
                                                   LIBRARY_OUTPUT_DIRECTORY ${toolkit}/lib)
  foreach(alias IN ITEMS lib${name}.so ${soname} ${arg_ALSO})
    toolkit_link(loadable/${alias} ../lib/${soname})
  endforeach()
endfunction()

# toolkit_library(FILE LIBRARY): makes FILE a linker script that links the stub of LIBRARY instead.
# cocl gives a program a run path, so for its own links lib/cocl/direct has the same name lead to the real library.
function(toolkit_library name library)
  cmake_path(GET name PARENT_PATH folder)
  file(RELATIVE_PATH path ${toolkit}/${folder} ${PROJECT_BINARY_DIR}/lib/cocl/stubs/${library})
  file(CONFIGURE OUTPUT ${toolkit}/${name} CONTENT "/* A linker script: cocl stands in here. */\nINPUT(${path})\n")
  cmake_path(GET name FILENAME file)
  file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/lib/cocl/direct)
  file(CREATE_LINK ../../${library} ${PROJECT_BINARY_DIR}/lib/cocl/direct/${file} SYMBOLIC)
endfunction()

# Fills lib/cocl/mirror with links to the toolkit's headers and libraries, for the compilers' search variables. CMake leaves
# a folder that those name out of its commands, under any spelling, and a build started without them would then miss it.
function(mirror_toolkit)
  set(mirror ${PROJECT_BINARY_DIR}/lib/cocl/mirror)
  file(REMOVE_RECURSE ${mirror})
  file(MAKE_DIRECTORY ${mirror}/include ${mirror}/lib)
  file(GLOB entries RELATIVE ${toolkit} ${toolkit}/include/* ${toolkit}/lib/*)
  foreach(entry IN LISTS entries)
    file(CREATE_LINK ../../toolkit/${entry} ${mirror}/${entry} SYMBOLIC)
  endforeach()
endfunction()

toolkit_link(bin/nvcc ../../../../bin/cocl)

file(GLOB headers RELATIVE ${PROJECT_SOURCE_DIR} CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/include/*)
foreach(header IN LISTS headers)
  toolkit_link(${header} ${PROJECT_SOURCE_DIR}/${header})
endforeach()
# CUDA 12 has these in include/, and CUDA 13 in include/cccl/.
foreach(library thrust cub cuda nv)
  toolkit_link(include/cccl/${library} ${COCL_CCCL_DIR}/${library})
  toolkit_link(include/${library} cccl/${library})
  install(FILES ${toolkit}/include/${library} DESTINATION lib/cocl/toolkit/include)
  # Only the system's copy is sure to outlive the build.
  if(COCL_CCCL_DIR STREQUAL /usr/include)
    install(FILES ${toolkit}/include/cccl/${library} DESTINATION lib/cocl/toolkit/include/cccl)
  else()
    install(DIRECTORY ${COCL_CCCL_DIR}/${library} DESTINATION lib/cocl/toolkit/include/cccl)
  endif()
endforeach()

toolkit_link(lib64 lib)
toolkit_link(${toolkit_target}/include ../../include)
toolkit_link(${toolkit_target}/lib ../../lib)

foreach(name libcudart.so libcudart_static.a libcuda.so stubs/libcuda.so libnvrtc.so)
  toolkit_library(lib/${name} libcocl.so)
endforeach()
# Builds name these by habit. A program that does call one fails to link, with the function's name.
file(CONFIGURE OUTPUT ${toolkit}/lib/absent.ld CONTENT "/* A linker script for a library that cocl lacks. */\n")
toolkit_link(lib/libculibos.a absent.ld)
# Many scripts put lib64 first in LD_LIBRARY_PATH. glibc looks in this folder before it meets the linker scripts there.
toolkit_link(lib/glibc-hwcaps/x86-64-v2 ../../loadable)
foreach(name cudadevrt culibos)
  file(CONFIGURE OUTPUT ${toolkit}/lib/lib${name}.a CONTENT "!<arch>\n")
endforeach()

# Compilers that write PTX link this for the math functions. It is an empty module, which any LLVM reads: the calls stay
# in the PTX, and loading resolves them to cocl's own library.
file(MAKE_DIRECTORY ${toolkit}/nvvm/libdevice)
execute_process(COMMAND ${COCL_LLVM_TOOLS_DIR}/llvm-as -o ${toolkit}/nvvm/libdevice/libdevice.10.bc
                INPUT_FILE ${CMAKE_CURRENT_LIST_DIR}/libdevice.ll COMMAND_ERROR_IS_FATAL ANY)

configure_file(${CMAKE_CURRENT_LIST_DIR}/python/sitecustomize.py ${toolkit}/python/sitecustomize.py COPYONLY)

# Meson and others read the version here.
file(CONFIGURE OUTPUT ${toolkit}/version.txt CONTENT "CUDA Version 12.8.0\n")

# See translator/driver/toolkit_environment.cpp.
file(CONFIGURE OUTPUT ${toolkit}/without_nccl.cmake CONTENT "set(CMAKE_DISABLE_FIND_PACKAGE_NCCL ON)\n")
