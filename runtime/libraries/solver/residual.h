// How far computed eigenvectors or singular vectors are from being exact.
#pragma once

#include <functional>
#include <span>

#include "runtime/libraries/solver/objects.h"
#include "runtime/libraries/solver/views.h"

namespace cocl::solver {

// Measures the Frobenius norm of a v - u diag(values) for each matrix of a batch. When the stream has come that far,
// the host passes the norms to `receive`.
void measureResiduals(cudaStream_t stream, const Matrix& a, const Matrix& v, const Matrix& u, const Matrix& values,
                      std::function<void(std::span<const double>)> receive);

// The same for one matrix, whose norm `jacobi` is to have.
void recordResidual(cudaStream_t stream, const Matrix& a, const Matrix& v, const Matrix& u, const Matrix& values,
                    const JacobiInfo& jacobi);

}  // namespace cocl::solver
