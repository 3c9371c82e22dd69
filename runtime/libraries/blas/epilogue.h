// What cuBLASLt does to a product before it stores it, as a kernel of its own. Most products need none: see Finish.
#pragma once

#include <cuda_runtime_api.h>

#include "runtime/libraries/blas/product/product.h"

namespace cocl::blas {

// d = dScale activation(alpha aScale bScale product + beta cScale c + bias). What is null is left out.
struct Epilogue {
  Activation activation = Activation::None;
  bool keepsResult = false;  // in `product`, before dScale
  Matrix product;
  Matrix c;
  Matrix d;
  // Each is a column, with an element for each row. The first two take the place of the scalars.
  Matrix alphas;
  Matrix betas;
  Matrix bias;
  // The activation's input, which a gradient reads. For ReLU it is bytes, with a bit for each positive element.
  Matrix aux;
  const float* aScale = nullptr;
  const float* bScale = nullptr;
  const float* cScale = nullptr;
  const float* dScale = nullptr;
};

void runEpilogue(cudaStream_t stream, const Scalar& alpha, const Scalar& beta, Epilogue epilogue);

}  // namespace cocl::blas
