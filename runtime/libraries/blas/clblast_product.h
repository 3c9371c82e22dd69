// Large matrix products, which CLBlast computes.
#pragma once

#include <cuda_runtime_api.h>

#include "runtime/libraries/blas/matrix.h"

namespace cocl::blas {

// Whether CLBlast is the faster way to a result `c` whose left operand is `a`.
bool suitsClblast(const Matrix& a, const Matrix& c);
// Whether it can use this operand where it is.
bool clblastTakes(const Matrix& matrix);

// c = alpha a b + beta c. The scalars are on the host, and c is column-major.
void multiplyWithClblast(cudaStream_t stream, const Scalar& alpha, const Matrix& a, const Matrix& b, const Scalar& beta,
                         const Matrix& c);

}  // namespace cocl::blas
