# An ordinary CUDA project: cmake -B build -DCMAKE_CUDA_COMPILER=cocl && cmake --build build
cmake_minimum_required(VERSION 3.20)
project(example LANGUAGES CXX CUDA)

find_package(CUDAToolkit REQUIRED)

add_library(saxpy STATIC ../../saxpy.cu)
set_target_properties(saxpy PROPERTIES CUDA_SEPARABLE_COMPILATION ON)

add_executable(example ../../main.cpp)
target_link_libraries(example PRIVATE saxpy CUDA::cudart)
