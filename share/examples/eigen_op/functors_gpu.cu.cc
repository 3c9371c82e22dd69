#include "eigen_op/functors.h"

template <class Device, class T>
void Functors<Device, T>::fill(const Device& device, Tensor<T, 2> output, T value) {
  output.device(device) = output.constant(value);
}

// It accumulates in float. Eigen 3.4.0's own kernel for rows of half counts some elements twice.
template <class Device, class T>
void Functors<Device, T>::sumRows(const Device& device, Tensor<T, 1> output, Tensor<T, 2> input) {
  output.device(device) = input.template cast<float>().sum(Eigen::IndexList<Eigen::type2index<1>>()).template cast<T>();
}

template <class Device, class T>
void Functors<Device, T>::sum(const Device& device, Tensor<T, 0> output, Tensor<T, 2> input) {
  output.device(device) = input.sum();
}

template struct Functors<Eigen::GpuDevice, float>;
template struct Functors<Eigen::GpuDevice, Eigen::half>;
