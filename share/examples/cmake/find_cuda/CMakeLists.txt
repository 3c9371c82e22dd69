# A project that uses the old FindCUDA module: cocl --run-with-toolkit cmake -B build && cmake --build build
cmake_minimum_required(VERSION 3.10)
project(example LANGUAGES CXX)

find_package(CUDA REQUIRED)

cuda_add_executable(example ../../main.cpp ../../saxpy.cu)
