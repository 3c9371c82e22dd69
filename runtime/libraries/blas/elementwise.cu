// Kernels in which each element of the output depends on one element of each input.
#include "runtime/libraries/blas/arithmetic.cuh"

namespace cocl::blas {
namespace {

// A thread loads all its elements before it stores any, so that enough loads are under way to fill the memory bus.
constexpr int kPerThread = 4;

// Without `kGeneral`, there are no shapes and no weights.
template <class A, bool kGeneral>
__global__ void combineKernel(Tiling tiling, Factor<A> alphaFactor, Matrix aMatrix, Factor<A> betaFactor,
                              Matrix bMatrix, Matrix outMatrix, Matrix weights, bool weighted) {
  const int64_t row = tiling.firstRow() + threadIdx.x % tiling.height;
  if (row >= outMatrix.rows) return;
  const auto alpha = alphaFactor.get(), beta = betaFactor.get();
  const int64_t batch = tiling.batch(), first = tiling.firstColumn() + threadIdx.x / tiling.height;
  const int64_t step = kThreads / tiling.height;
  const Elements<A> a(aMatrix, batch), b(bMatrix, batch), out(outMatrix, batch);
  if constexpr (kGeneral) {
#pragma unroll 1
    for (int64_t column = first; column < min(first + kPerThread * step, outMatrix.columns); column += step) {
      if (!out.isStored(row, column)) continue;
      typename A::Value sum{};
      if (!isZero(alpha)) sum = scaled(alpha, a.inShape(row, column));
      if (!isZero(alpha) && weighted) sum = sum * Elements<A>(weights, batch)(row, column);
      if (!isZero(beta)) sum = sum + scaled(beta, b.inShape(row, column));
      out.setInShape(row, column, sum);
    }
  } else {
    typename A::Value left[kPerThread]{}, right[kPerThread]{};
#pragma unroll
    for (int i = 0; i < kPerThread; ++i) {
      const int64_t column = first + i * step;
      if (column < outMatrix.columns && !isZero(alpha)) left[i] = a(row, column);
      if (column < outMatrix.columns && !isZero(beta)) right[i] = b(row, column);
    }
#pragma unroll
    for (int i = 0; i < kPerThread; ++i) {
      const int64_t column = first + i * step;
      if (column < outMatrix.columns) out.set(row, column, scaled(alpha, left[i]) + scaled(beta, right[i]));
    }
  }
}

template <class A>
__global__ void updateKernel(VectorUpdate update, Factor<A> factor, Matrix xMatrix, Matrix yMatrix) {
  const int64_t first = int64_t{blockIdx.x} * kThreads * kPerThread + threadIdx.x;
  const auto alpha = factor.get();
  if (update == VectorUpdate::Add && isZero(alpha)) return;
  const Elements<A> x(xMatrix, 0), y(yMatrix, 0);
  typename A::Value xs[kPerThread]{}, ys[kPerThread]{};
#pragma unroll
  for (int i = 0; i < kPerThread; ++i) {
    const int64_t row = first + i * kThreads;
    if (row < yMatrix.rows) xs[i] = x(row);
    if (row < yMatrix.rows && (update == VectorUpdate::Add || update == VectorUpdate::Swap)) ys[i] = y(row);
  }
#pragma unroll
  for (int i = 0; i < kPerThread; ++i) {
    const int64_t row = first + i * kThreads;
    if (row >= yMatrix.rows) return;
    if (update == VectorUpdate::Swap) x.set(row, 0, ys[i]);
    if (update == VectorUpdate::Scale) xs[i] = scaled(alpha, xs[i]);
    if (update == VectorUpdate::Add) xs[i] = scaled(alpha, xs[i]) + ys[i];
    y.set(row, 0, xs[i]);
  }
}

// A plane rotation has its cosine in h11 and its sine in h12. A modified one leaves out what its flag implies.
template <class A>
__global__ void rotateKernel(bool modified, Factor<A> flagFactor, Factor<A> f11, Factor<A> f21, Factor<A> f12,
                             Factor<A> f22, Matrix xMatrix, Matrix yMatrix) {
  using Value = A::Value;
  const int64_t i = int64_t{blockIdx.x} * kThreads + threadIdx.x;
  const auto flag = realPart(flagFactor.get());
  if (i >= xMatrix.rows || flag == -2) return;
  Value h11 = f11.get(), h21 = f21.get(), h12 = f12.get(), h22 = f22.get();
  if (!modified) {
    h22 = h11 = fromParts<Value>(realPart(h11)), h21 = Value{} - conjugated(h12);
  } else if (flag == 0) {
    h11 = h22 = fromParts<Value>(1);
  } else if (flag > 0) {
    h12 = fromParts<Value>(1), h21 = fromParts<Value>(-1);
  }
  const Elements<A> x(xMatrix, 0), y(yMatrix, 0);
  const Value first = x(i), second = y(i);
  x.set(i, 0, scaled(h11, first) + scaled(h12, second));
  y.set(i, 0, scaled(h21, first) + scaled(h22, second));
}

void launchRotation(cudaStream_t stream, bool modified, const Scalar (&p)[5], const Matrix& x, const Matrix& y) {
  dispatch<kNarrow>({x}, [&]<class A>(A) {
    launch(stream, rotateKernel<A>, divideRoundingUp(x.rows, kThreads), modified, p[0], p[1], p[2], p[3], p[4], x, y);
  });
}

}  // namespace

void combine(cudaStream_t stream, const Scalar& alpha, const Matrix& a, const Scalar& beta, const Matrix& b,
             const Matrix& out, const Matrix* weights) {
  if (out.empty()) return;
  require(out.data != nullptr && (alpha.is(0) || a.data != nullptr) && (beta.is(0) || b.data != nullptr));
  require(weights == nullptr || weights->data != nullptr);
  // Square tiles keep a transposed input in the cache.
  const int height = lanesFor(out.rows, out.columns < 32 ? kThreads : 32);
  const Tiling tiling(out, height, kThreads / height * kPerThread);
  dispatch<kNarrow | kIndirect | kInteger>({out, a, b, Matrix{.type = alpha.type}, Matrix{.type = beta.type}},
                                           [&]<class A>(A) {
                                             auto* kernel = combineKernel<A, true>;
                                             if constexpr (!A::kFollowsPointers) {
                                               if (!a.shaped && !b.shaped && !out.shaped && weights == nullptr)
                                                 kernel = combineKernel<A, false>;
                                             }
                                             launch(stream, kernel, tiling.blocks, tiling, alpha, a, beta, b, out,
                                                    weights != nullptr ? *weights : a, weights != nullptr);
                                           });
}

void updateVector(cudaStream_t stream, VectorUpdate update, const Scalar& alpha, const Matrix& x, const Matrix& y) {
  dispatch<kNarrow>({y, x}, [&]<class A>(A) {
    launch(stream, updateKernel<A>, divideRoundingUp(y.rows, kThreads * kPerThread), update, alpha, x, y);
  });
}

void rotate(cudaStream_t stream, const Scalar& cosine, const Scalar& sine, const Matrix& x, const Matrix& y) {
  launchRotation(stream, false, {kZero, cosine, kZero, sine, kZero}, x, y);
}

void rotateModified(cudaStream_t stream, const Scalar (&parameters)[5], const Matrix& x, const Matrix& y) {
  launchRotation(stream, true, parameters, x, y);
}

}  // namespace cocl::blas
