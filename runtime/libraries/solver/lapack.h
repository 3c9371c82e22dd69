// How work on the host calls LAPACK.
#pragma once

#include <algorithm>
#include <cmath>
#include <complex>
#include <limits>
#include <tuple>

#define HAVE_LAPACK_CONFIG_H
#define LAPACK_COMPLEX_CPP
#include <lapacke.h>

#include "runtime/libraries/solver/host_work.h"

namespace cocl::solver {

template <class T>
using Real = decltype(std::abs(T{}));

template <class T>
inline constexpr bool kIsReal = std::is_same_v<T, Real<T>>;

// std::conj makes a real number complex.
template <class T>
T conjugateOf(T x) {
  if constexpr (kIsReal<T>) {
    return x;
  } else {
    return std::conj(x);
  }
}

// Calls `body` with a number of the host's type for S, D, C or Z.
template <class Body>
void withHostType(cudaDataType type, const Body& body) {
  if (type == CUDA_R_32F) return body(float{});
  if (type == CUDA_R_64F) return body(double{});
  if (type == CUDA_C_32F) return body(std::complex<float>{});
  body(std::complex<double>{});
}

// The one of a routine's four forms that suits T.
template <class T>
auto formFor(const auto& forms) {
  return std::get<(kIsReal<T> ? 0 : 2) + (std::is_same_v<Real<T>, double> ? 1 : 0)>(forms);
}

// Calls that form for column-major matrices, and returns its `info`.
template <class T>
int callLapack(const auto& forms, auto... arguments) {
  const int info = formFor<T>(forms)(LAPACK_COL_MAJOR, arguments...);
  if (info == LAPACK_WORK_MEMORY_ERROR) throw std::bad_alloc();
  return info;
}

#define LAPACK_FORMS(real, complex) \
  std::make_tuple(LAPACKE_s##real, LAPACKE_d##real, LAPACKE_c##complex, LAPACKE_z##complex)

template <class T>
T* dataOf(const Matrix& onHost) {
  return static_cast<T*>(addressOf(onHost));
}

inline int ldOf(const Matrix& onHost) { return static_cast<int>(std::max<int64_t>(onHost.rows, 1)); }

// LAPACK's iterations may end the process, or never end, on a number that is not finite.
template <class T>
bool isFinite(const Matrix& onHost) {
  return std::ranges::all_of(elementsOf<T>(onHost),
                             [](T x) { return std::isfinite(std::real(x)) && std::isfinite(std::imag(x)); });
}

// What stands for the results of an iteration that could not start.
inline void fillWithNan(std::initializer_list<Matrix> onHost) {
  for (const Matrix& a : onHost) {
    withHostType(a.type,
                 [&]<class T>(T) { std::ranges::fill(elementsOf<T>(a), std::numeric_limits<Real<T>>::quiet_NaN()); });
  }
}

}  // namespace cocl::solver
