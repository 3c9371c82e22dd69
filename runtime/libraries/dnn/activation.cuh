// The activation functions and their derivatives.
#pragma once

#include "runtime/libraries/dnn/descriptors.h"
#include "runtime/libraries/dnn/kernels.cuh"

namespace cocl::dnn {

template <class Real>
class Activation {
 public:
  explicit Activation(const cudnnActivationStruct& desc)
      : mode_(desc.mode),
        propagatesNans_(desc.nans == CUDNN_PROPAGATE_NAN),
        coefficient_(desc.mode == CUDNN_ACTIVATION_SWISH ? desc.swishBeta : desc.coefficient) {}

  __device__ Real operator()(Real x) const {
    switch (mode_) {
      case CUDNN_ACTIVATION_SIGMOID: return sigmoid(x);
      case CUDNN_ACTIVATION_RELU: return larger<Real>(0, x, propagatesNans_);
      case CUDNN_ACTIVATION_TANH: return tanh(x);
      case CUDNN_ACTIVATION_CLIPPED_RELU: return smaller(larger<Real>(0, x, propagatesNans_), coefficient_, true);
      case CUDNN_ACTIVATION_ELU: return x > 0 ? x : coefficient_ * expm1(x);
      case CUDNN_ACTIVATION_SWISH: return x * sigmoid(coefficient_ * x);
      default: return x;
    }
  }

  // Which of x and y each mode reads, and its slope at a corner, are NVIDIA's. Programs that work in place rely on it.
  __device__ Real gradient(Real x, Real y, Real dy) const {
    switch (mode_) {
      case CUDNN_ACTIVATION_SIGMOID: return dy * y * (1 - y);
      case CUDNN_ACTIVATION_RELU: return x > 0 ? dy : 0;
      case CUDNN_ACTIVATION_TANH: return dy * (1 - y * y);
      case CUDNN_ACTIVATION_CLIPPED_RELU: return x > 0 && x <= coefficient_ ? dy : 0;
      case CUDNN_ACTIVATION_ELU: return y < 0 ? dy * (y + coefficient_) : dy;
      case CUDNN_ACTIVATION_SWISH: {
        const Real gate = sigmoid(coefficient_ * x);
        return dy * gate * (1 + coefficient_ * x * (1 - gate));
      }
      default: return dy;
    }
  }

 private:
  static __device__ Real sigmoid(Real x) { return 1 / (1 + exp(-x)); }

  cudnnActivationMode_t mode_;
  bool propagatesNans_;
  Real coefficient_;
};

}  // namespace cocl::dnn
