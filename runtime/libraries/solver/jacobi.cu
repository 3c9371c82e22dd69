// Jacobi's method for a batch of small Hermitian matrices, with a block for each.
//
// A rotation of two rows and columns makes the element between them 0. The indices are paired as in a round-robin
// tournament, so a round has a rotation for every index, and a sweep of rounds meets every pair.
#include <limits>

#include "runtime/libraries/solver/blocks.cuh"

namespace cocl::solver {
namespace {

// The method converges quadratically, in about ten.
constexpr int kMostSweeps = 100;

template <class T>
struct Rotation {
  using Real = RealOf<T>;

  // Replaces (x, y) by its product with [[cosine, sine], [-conj(sine), cosine]], or with the conjugate of that.
  __device__ void turn(T& x, T& y, bool conjugate = false) const {
    const T s = conjugated(sine, conjugate), first = cosine * x - conjugated(s) * y;
    y = s * x + cosine * y, x = first;
  }

  int p;
  int q;  // equal to p for the index that an odd order leaves over
  Real cosine;
  T sine;
  Real shift;  // what the diagonal loses at p and gains at q
};

template <class T>
__device__ Rotation<T> rotationFor(const T* a, int n, int round, int pair) {
  using Real = RealOf<T>;
  const int turning = (n - 1) | 1;
  const int p = (round + pair) % turning,
            q = pair == 0 ? (turning < n ? turning : p) : (round + turning - pair) % turning;
  const T between = a[p + q * n];
  const Real first = realPart(a[p + p * n]), second = realPart(a[q + q * n]);
  const Real size = hypot(realPart(between), imaginaryPart(between));
  const Real negligible = std::numeric_limits<Real>::epsilon() / 4 * fmax(fabs(first), fabs(second));
  if (p == q || size <= fmax(negligible, std::numeric_limits<Real>::min())) return {p, q, 1, T{}, 0};
  const Real cotangent = (second / 2 - first / 2) / size;
  const Real tangent = copysign(1 / (fabs(cotangent) + sqrt(1 + cotangent * cotangent)), cotangent);
  const Real cosine = 1 / sqrt(1 + tangent * tangent);
  return {p, q, cosine, tangent * cosine * (between / size), tangent * size};
}

// Rotates the four elements where the rows of one pair cross the columns of another.
template <class T>
__device__ void rotateCrossing(T* a, int n, const Rotation<T>& rows, const Rotation<T>& columns) {
  T pp = a[rows.p + columns.p * n], pq = a[rows.p + columns.q * n];
  T qp = a[rows.q + columns.p * n], qq = a[rows.q + columns.q * n];
  if (rows.p != columns.p) {
    columns.turn(pp, pq), columns.turn(qp, qq);
    rows.turn(pp, qp, true), rows.turn(pq, qq, true);
  } else if (!isZero(rows.sine)) {
    pp = fromParts<T>(realPart(pp) - rows.shift), qq = fromParts<T>(realPart(qq) + rows.shift), pq = qp = T{};
  }
  a[rows.p + columns.p * n] = pp, a[rows.p + columns.q * n] = pq;
  a[rows.q + columns.p * n] = qp, a[rows.q + columns.q * n] = qq;
}

template <class T>
__global__ BLAS_NEEDS_NO_LOCKSTEP void __launch_bounds__(kThreads)
    jacobiKernel(T* a, T* v, RealOf<T>* values, int n, bool sorts, int* info, int failure) {
  __shared__ Rotation<T> rotations[kLargestForJacobi / 2];
  __shared__ int places[kLargestForJacobi];
  const int own = threadIdx.x, threads = blockDim.x, pairs = (n + 1) / 2;
  a += int64_t{blockIdx.x} * n * n, v += int64_t{blockIdx.x} * n * n, values += int64_t{blockIdx.x} * n;

  bool failed = false;
  for (int i = own; i < n * n; i += threads) {
    failed |= !isfinite(realPart(a[i])) || !isfinite(imaginaryPart(a[i]));
    v[i] = fromParts<T>(i % (n + 1) == 0 ? 1 : 0);
  }
  failed = __syncthreads_or(failed);

  const int rounds = 2 * pairs - 1;
  for (int step = 0, idleRounds = 0; !failed && idleRounds < rounds; failed = ++step == kMostSweeps * rounds) {
    if (own < pairs) rotations[own] = rotationFor(a, n, step % rounds, own);
    idleRounds = __syncthreads_or(own < pairs && !isZero(rotations[own].sine)) ? 0 : idleRounds + 1;
    if (idleRounds > 0) continue;
    for (int i = own; i < pairs * pairs; i += threads) rotateCrossing(a, n, rotations[i % pairs], rotations[i / pairs]);
    for (int i = own; i < n * pairs; i += threads) {
      const Rotation<T>& rotation = rotations[i / n];
      if (!isZero(rotation.sine)) rotation.turn(v[i % n + rotation.p * n], v[i % n + rotation.q * n]);
    }
    __syncthreads();
  }

  const RealOf<T> nan = std::numeric_limits<RealOf<T>>::quiet_NaN();
  for (int j = own; j < n; j += threads) {
    const RealOf<T> value = realPart(a[j + j * n]);
    int place = 0;
    for (int i = 0; i < n; ++i) {
      const RealOf<T> other = realPart(a[i + i * n]);
      place += (sorts && !failed && other != value ? other < value : i < j) ? 1 : 0;
    }
    places[j] = place, values[place] = failed ? nan : value;
  }
  __syncthreads();
  for (int i = own; i < n * n; i += threads) a[i % n + places[i / n] * n] = failed ? fromParts<T>(nan) : v[i];
  if (own == 0 && info != nullptr) info[blockIdx.x] = failed ? failure : 0;
}

}  // namespace

void diagonalizeByJacobi(cudaStream_t stream, const Matrix& a, const Matrix& values, bool sorts, int* info,
                         int failure) {
  constexpr int64_t kLargestForOneWarp = 12;
  const ScratchMatrix vectors(stream, a, a.type);
  blas::dispatch<blas::kPlain>({a}, [&]<class A>(A) {
    using T = A::Value;
    blas::launchBlocks(stream, jacobiKernel<T>, a.batches, a.rows <= kLargestForOneWarp ? kLanes : kThreads,
                       static_cast<T*>(a.data), static_cast<T*>(vectors.view.data), static_cast<A::Real*>(values.data),
                       a.rows, sorts, info, failure);
  });
}

}  // namespace cocl::solver
