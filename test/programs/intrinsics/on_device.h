// Applies a device function to each of some inputs.
#pragma once

#include "check.h"
#include "samples.h"

template <class Input, class Output, class Function>
__global__ void applyEach(const Input* inputs, Output* outputs, int count, Function function) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < count) outputs[i] = function(inputs[i]);
}

template <class Output, class Input, class Function>
std::vector<Output> onDevice(const std::vector<Input>& inputs, Function function) {
  Output* outputs = device_array<Output>(inputs.size());
  applyEach<<<(inputs.size() + 63) / 64, 64>>>(to_device(inputs), outputs, int(inputs.size()), function);
  return to_host(outputs, inputs.size());
}
