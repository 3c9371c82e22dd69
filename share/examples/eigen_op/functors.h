// As in a TensorFlow op, host code sees only these declarations, and a .cu.cc file defines them for the GPU.
#pragma once

#include <cuda_runtime.h>

#include <eigen3/unsupported/Eigen/CXX11/Tensor>

template <class T, int Rank>
using Tensor = Eigen::TensorMap<Eigen::Tensor<T, Rank, Eigen::RowMajor>, Eigen::Aligned>;

template <class Device, class T>
struct Functors {
  static void fill(const Device& device, Tensor<T, 2> output, T value);
  static void sumRows(const Device& device, Tensor<T, 1> output, Tensor<T, 2> input);
  static void sum(const Device& device, Tensor<T, 0> output, Tensor<T, 2> input);
};
