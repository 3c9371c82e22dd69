// Large matrix products by CLBlast, for the devices on which it is faster than cocl's tiles.
#pragma once

#include <cuda_runtime_api.h>

#include "runtime/libraries/blas/matrix.h"

namespace cocl::blas {

// Whether it can compute this product of floats or doubles where the operands are.
bool clblastTakes(const Matrix& a, const Matrix& b, const Matrix& c);

// c = alpha a b + beta c. The scalars are on the host, and c is column-major.
void multiplyWithClblast(cudaStream_t stream, const Scalar& alpha, const Matrix& a, const Matrix& b, const Scalar& beta,
                         const Matrix& c);

}  // namespace cocl::blas
