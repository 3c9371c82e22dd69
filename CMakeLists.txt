cmake_minimum_required(VERSION 3.22)
project(cocl VERSION 0.1.0 DESCRIPTION "CUDA on OpenCL" LANGUAGES C CXX)

option(COCL_BUILD_TESTS "Build the tests" ON)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
add_compile_options(-Wall -Wextra -Werror)
# GCC 12 sees overlapping and oversized copies in "literal" + std::string (its bug 105329).
add_compile_options("$<$<CXX_COMPILER_ID:GNU>:-Wno-restrict;-Wno-stringop-overflow;-Wno-array-bounds>")

# The build tree is laid out like an installation, so that cocl finds its pieces the same way in both.
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
# Rises when a program that was linked with an earlier libcocl would no longer run.
set(COCL_SOVERSION 1)
# The translator's program and the device library, which libcocl finds beside itself.
set(COCL_TRANSLATOR_DIR ${CMAKE_LIBRARY_OUTPUT_DIRECTORY}/cocl/translator)
file(MAKE_DIRECTORY ${COCL_TRANSLATOR_DIR})

include(third_party/llvm.cmake)
include(third_party/opencl.cmake)
include(third_party/compression.cmake)
include(third_party/cccl.cmake)
include(share/package/toolkit.cmake)

add_subdirectory(api)
add_subdirectory(image)
add_subdirectory(runtime)
add_subdirectory(translator)
add_subdirectory(runtime/libraries)

add_subdirectory(share)

if(COCL_BUILD_TESTS)
  include(third_party/test_tools.cmake)
  enable_testing()
  add_subdirectory(test)
endif()
