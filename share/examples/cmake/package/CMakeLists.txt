# A project that asks for cocl: cmake -B build -DCMAKE_PREFIX_PATH=FOLDER && cmake --build build
cmake_minimum_required(VERSION 3.20)
project(example LANGUAGES CXX)

find_package(cocl REQUIRED)

cocl_add_executable(example ../../main.cpp ../../saxpy.cu)
