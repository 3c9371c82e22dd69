// A convolution whose descriptors agree, and its three passes.
#pragma once

#include "runtime/libraries/dnn/handle.h"
#include "runtime/libraries/dnn/windows.h"

namespace cocl::dnn {

// Each pass writes one of y, x and w, in this order, from the other two. In a backward pass two of them are gradients.
enum class Pass { Forward, BackwardData, BackwardFilter };

struct Convolution {
  // The tensors have no addresses yet.
  Convolution(const cudnnConvolutionStruct* desc, const Layout* xDesc, const cudnnFilterStruct* wDesc,
              const Layout* yDesc);

  // Those of y, in one channel.
  int points() const { return y.count() / y.size[1]; }
  int outputsPerGroup() const { return w.size[0] / groups; }
  int weightsPerOutput() const { return w.count() / w.size[0]; }

  Tensor x, w, y;
  Windows windows;
  int groups;
  bool flipsFilter;
  bool isFilterChannelsLast;
  bool allowsTf32;
};

// y = activation(alpha * convolution + beta * z + bias)
struct Epilogue {
  Blend blend;
  Tensor z;
  Tensor bias;  // Optional.
  cudnnActivationStruct activation{CUDNN_ACTIVATION_IDENTITY};
};

void run(const Handle& handle, Convolution convolution, Pass pass, const void* x, const void* w, const void* y,
         Blend blend);

}  // namespace cocl::dnn
