// Kernels that make Householder reflectors, I - tau v v^H, as LAPACK does.
#include <algorithm>

#include "runtime/libraries/solver/blocks.cuh"

namespace cocl::solver {
namespace {

template <class T>
__device__ __forceinline__ T sumInBlock(T value, T* shared) {
  return combinedInBlock(value, shared, [](T x, T y) { return x + y; });
}

template <class T>
__device__ RealOf<T> largerPart(T value) {
  return fmax(fabs(realPart(value)), fabs(imaginaryPart(value)));
}

// Makes the reflector for the first column of `a`. If `follows` is set, each block first applies the previous one,
// which begins a row higher in the column to the left, to a column of its own. So a QR panel takes one launch a column.
template <class T>
__global__ BLAS_NEEDS_NO_LOCKSTEP void __launch_bounds__(kThreads)
    reflectorKernel(Strided<T> a, int rows, bool follows, Strided<T> tau, Strided<T> whole) {
  using Real = RealOf<T>;
  __shared__ T sums[kCombining];
  __shared__ Real parts[kCombining];
  const unsigned own = threadIdx.x, column = blockIdx.x;
  if (follows) {
    T sum = own == 0 ? a(-1, column) : T{};
    for (unsigned i = own; i < rows; i += kThreads) sum = sum + conjugated(a(i, -1)) * a(i, column);
    sum = conjugated(tau(-1)) * sumInBlock(sum, sums);
    if (own == 0) a(-1, column) = a(-1, column) - sum;
    for (unsigned i = own; i < rows; i += kThreads) a(i, column) = a(i, column) - a(i, -1) * sum;
  }
  if (column != 0) return;

  // The column is divided by its largest part, so that its squares neither overflow nor vanish.
  Real scale = 0;
  for (unsigned i = own; i < rows; i += kThreads) scale = fmax(scale, largerPart(a(i)));
  scale = combinedInBlock(scale, parts, [](Real x, Real y) { return fmax(x, y); });
  if (scale == 0) scale = 1;
  const T head = a(0) / scale;
  Real squares = 0;
  for (unsigned i = own; i < rows; i += kThreads) {
    const T x = a(i) / scale;
    if (i != 0) squares += realPart(conjugated(x) * x);
  }
  squares = combinedInBlock(squares, parts, [](Real x, Real y) { return x + y; });

  const bool isIdentity = squares == 0 && imaginaryPart(head) == 0;
  const Real beta = -copysign(sqrt(realPart(conjugated(head) * head) + squares), realPart(head));
  const T difference = head - fromParts<T>(beta);
  for (unsigned i = own; i < rows; i += kThreads) {
    const T element = i == 0 ? fromParts<T>(1) : (isIdentity ? T{} : a(i) / scale / difference);
    if (whole.data != nullptr) whole(i) = element;
    if (i != 0 || !isIdentity) a(i) = i == 0 ? fromParts<T>(beta * scale) : element;
  }
  if (own == 0) tau(0) = isIdentity ? T{} : difference / -beta;
}

template <class T>
__global__ BLAS_NEEDS_NO_LOCKSTEP void __launch_bounds__(kThreads)
    completeKernel(const T* tau, Strided<T> p, Strided<T> q, int rows) {
  __shared__ T sums[kCombining];
  T sum{};
  for (unsigned i = threadIdx.x; i < rows; i += kThreads) sum = sum + q(i) * p(i);
  const T factor = *tau * sumInBlock(sum, sums) / RealOf<T>{2};
  for (unsigned i = threadIdx.x; i < rows; i += kThreads) {
    const T v = p(i), w = conjugated(q(i)) - factor * v;
    p(i, 1) = w, q(i, 0) = conjugated(w), q(i, 1) = conjugated(v);
  }
}

void launchReflector(cudaStream_t stream, const Matrix& a, bool follows, const Matrix& tau, const Matrix& whole) {
  blas::dispatch<blas::kPlain>({a}, [&]<class A>(A) {
    blas::launch(stream, reflectorKernel<typename A::Value>, follows ? a.columns : 1, a, a.rows, follows, tau, whole);
  });
}

}  // namespace

void makeReflector(cudaStream_t stream, const Matrix& x, const Matrix& tau, const Matrix& whole) {
  launchReflector(stream, x, false, tau, whole);
}

void factorQrPanel(cudaStream_t stream, const Matrix& a, const Matrix& tau) {
  for (int64_t j = 0; j < a.columns; ++j) launchReflector(stream, from(a, j, j), j > 0, from(tau, j), kNone);
}

void completeReflection(cudaStream_t stream, const Matrix& tau, const Matrix& p, const Matrix& q) {
  blas::dispatch<blas::kPlain>({p}, [&]<class A>(A) {
    using T = A::Value;
    blas::launch(stream, completeKernel<T>, 1, static_cast<const T*>(addressOf(tau)), p, q, p.rows);
  });
}

}  // namespace cocl::solver
