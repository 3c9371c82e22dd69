# Copies the headers in FROM and GENERATED to TO, as NVRTC needs them. It has no standard library, so programs define
# std::enable_if and uint64_t in their own ways. The copies use standard_library.h instead, which takes none of those names.
cmake_minimum_required(VERSION 3.22)

function(copy_header folder header)
  file(READ ${folder}/${header} text)
  string(REGEX MATCHALL "#include <[a-z_.]+>" includes "${text}")
  foreach(include IN LISTS includes)
    string(REGEX REPLACE ".*<(.*)>" "\\1" name "${include}")
    if(NOT EXISTS ${FROM}/${name})
      string(REPLACE "${include}" "#include <cocl/nvrtc/standard_library.h>" text "${text}")
    endif()
  endforeach()
  string(REGEX REPLACE "([^A-Za-z0-9_:])(u?int(8|16|32|64|ptr)_t[^A-Za-z0-9_])" "\\1std::\\2" text "${text}")
  string(REGEX REPLACE "([^A-Za-z0-9_:])std(::| {)" "\\1__cocl_std\\2" text "${text}")
  string(REGEX REPLACE "([^A-Za-z0-9_])(U?INT)_MAX" "\\1__\\232_MAX__" text "${text}")
  file(WRITE ${TO}/${header} "${text}")
endfunction()

foreach(folder ${FROM} ${GENERATED})
  file(GLOB_RECURSE headers RELATIVE ${folder} ${folder}/*)
  foreach(header IN LISTS headers)
    copy_header(${folder} ${header})
  endforeach()
endforeach()
# Under NVRTC every function is for both sides, so a function cannot have a second version for the host.
file(WRITE ${TO}/cocl/host_math.h "")

# A program that sees the macros of clang, gcc or the host chooses code that needs their headers. Those that describe
# the language and its types stay.
execute_process(COMMAND ${CLANG} -x cuda -nocudainc -nocudalib --cuda-device-only -fgpu-rdc -O3 -std=c++20 -w -dM -E /dev/null
                OUTPUT_VARIABLE definitions COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCHALL "#define [A-Za-z0-9_]+" macros "${definitions}")
list(FILTER macros EXCLUDE REGEX " __(cpp_|cplusplus|STDC|LP64|EXCEPTIONS|PRAGMA_|CUDA_ARCH|ATOMIC_|MEMORY_SCOPE_)")
list(FILTER macros EXCLUDE REGEX " __(U?INT|SIZE_|PTRDIFF_|S?CHAR_|SHRT_|LONG_|FLT_|DBL_)")
list(TRANSFORM macros REPLACE "#define" "#undef")
list(JOIN macros "\n" text)
file(WRITE ${TO}/cocl/nvrtc/forget_clang.h "${text}\n")
