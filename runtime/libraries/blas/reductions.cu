// Kernels that sum along a vector or along the rows of a matrix. The order is fixed, so results are reproducible.
#include "runtime/libraries/blas/arithmetic.cuh"

namespace cocl::blas {
namespace {

constexpr int kLeastPerThread = 16;
constexpr int kMostBlocks = 1024;

// Blue's norm sums small, middling and large numbers apart, each at a scale where their squares stay in range.
template <class Real>
struct NormScales;
template <>
struct NormScales<float> {
  static constexpr float kLarge = 0x1p44F, kScale = 0x1p86F;
};
template <>
struct NormScales<double> {
  static constexpr double kLarge = 0x1p480, kScale = 0x1p563;
};

// A dot product uses two of the sums, and a norm all three. A search keeps its best key in the first.
template <class Real>
struct Partial {
  Real first;
  Real second;
  Real third;
  int64_t index;  // from 1, or 0 before a search has found anything

  __device__ void addSquare(Real part) {
    using Scales = NormScales<Real>;
    if (fabs(part) > Scales::kLarge) {
      third += (part * (1 / Scales::kScale)) * (part * (1 / Scales::kScale));
    } else if (fabs(part) < 1 / Scales::kLarge) {
      second += (part * Scales::kScale) * (part * Scales::kScale);
    } else {
      first += part * part;
    }
  }

  __device__ Real norm() const {
    constexpr Real kScale = NormScales<Real>::kScale;
    if (second == 0 && third == 0) return sqrt(first);
    return hypot(hypot(sqrt(first), sqrt(second) * (1 / kScale)), sqrt(third) * kScale);
  }

  __device__ void consider(Real key, int64_t place) {
    if (place == 0 || isnan(key)) return;
    if (index == 0 || key > first || (key == first && place < index)) first = key, index = place;
  }

  __device__ void merge(Reduction reduction, const Partial& other) {
    if (reduction >= Reduction::LargestMagnitude) return consider(other.first, other.index);
    first += other.first, second += other.second, third += other.third;
  }
};

template <class A>
__device__ __forceinline__ Partial<typename A::Real> reduceOwnElements(Reduction reduction, const Matrix& xMatrix,
                                                                       const Matrix& yMatrix) {
  const Elements<A> x(xMatrix, 0), y(yMatrix, 0);
  const auto forEach = [&](const auto& take) {
    const int64_t step = int64_t{gridDim.x} * kThreads;
    for (int64_t i = blockIdx.x * kThreads + threadIdx.x; i < xMatrix.rows; i += step) take(i, x(i));
  };
  Partial<typename A::Real> own{};
  if (reduction == Reduction::Dot) {
    typename A::Value sum{};
    forEach([&](int64_t i, auto value) { sum = sum + value * y(i); });
    own.first = realPart(sum), own.second = imaginaryPart(sum);
  } else if (reduction == Reduction::Norm) {
    forEach([&]<class T>(int64_t, T value) {
      own.addSquare(realPart(value));
      if constexpr (kIsComplex<T>) own.addSquare(value.y);
    });
  } else if (reduction == Reduction::SumOfMagnitudes) {
    forEach([&](int64_t, auto value) { own.first += magnitude(value); });
  } else {
    const typename A::Real sign = reduction == Reduction::IndexOfSmallest ? -1 : 1;
    forEach([&](int64_t i, auto value) { own.consider(sign * magnitude(value), i + 1); });
  }
  return own;
}

template <class A>
__device__ __forceinline__ void storeResult(Reduction reduction, const Partial<typename A::Real>& total,
                                            const Matrix& result) {
  const int64_t index = total.index == 0 ? 1 : total.index;
  const auto real = reduction == Reduction::Norm ? total.norm() : total.first;
  if (result.type == CUDA_R_64I) {
    *static_cast<int64_t*>(result.data) = index;
  } else if (result.type == CUDA_R_32I) {
    *static_cast<int*>(result.data) = static_cast<int>(index);
  } else if (kIsComplex<typename A::Value> && reduction != Reduction::Dot) {
    *static_cast<A::Real*>(result.data) = real;
  } else {
    A::store(result.data, result.type, 0, fromParts<typename A::Value>(real, total.second));
  }
}

// Several blocks leave partial results. A single block finishes: from `earlier` of those, or else from the vectors.
template <class A>
__global__ void __launch_bounds__(kThreads)
    reduceKernel(Reduction reduction, Matrix x, Matrix y, Partial<typename A::Real>* partials, unsigned earlier,
                 Matrix result) {
  __shared__ Partial<typename A::Real> shared[kThreads];
  Partial<typename A::Real> own{};
  if (earlier == 0) own = reduceOwnElements<A>(reduction, x, y);
  for (unsigned i = threadIdx.x; i < earlier; i += kThreads) own.merge(reduction, partials[i]);
  shared[threadIdx.x] = own;
#pragma unroll 1
  for (unsigned half = kThreads / 2; half > 0; half /= 2) {
    __syncthreads();
    if (threadIdx.x < half) shared[threadIdx.x].merge(reduction, shared[threadIdx.x + half]);
  }
  if (threadIdx.x != 0) return;
  if (gridDim.x == 1) return storeResult<A>(reduction, shared[0], result);
  partials[blockIdx.x] = shared[0];
}

// Several lanes share each row. Neighbouring threads go the way that the matrix is stored.
template <class A>
__global__ void __launch_bounds__(kThreads)
    multiplyVectorKernel(Tiling tiling, bool alongRows, Factor<A> alphaFactor, Matrix aMatrix, Matrix xMatrix,
                         Factor<A> betaFactor, Matrix yMatrix) {
  using Value = A::Value;
  __shared__ Value sums[kThreads];
  const unsigned lanes = kThreads / tiling.height;
  const unsigned lane = alongRows ? threadIdx.x % lanes : threadIdx.x / tiling.height;
  const int64_t row = tiling.firstRow() + (alongRows ? threadIdx.x / lanes : threadIdx.x % tiling.height);
  const Elements<A> a(aMatrix, tiling.batch()), x(xMatrix, tiling.batch()), y(yMatrix, tiling.batch());
  const Value alpha = alphaFactor.get(), beta = betaFactor.get();

  Value sum{};
  if (row < yMatrix.rows && !isZero(alpha)) {
    if (aMatrix.shaped) {
      const int64_t mirrored = aMatrix.mirror == Mirror::None ? 0 : max(aMatrix.below, aMatrix.above);
      const int64_t begin = max(row - max(aMatrix.below, mirrored), int64_t{0});
      const int64_t end = min(row + max(aMatrix.above, mirrored) + 1, aMatrix.columns);
      for (int64_t j = begin + lane; j < end; j += lanes) sum = sum + a.inShape(row, j) * x(j);
    } else {
#pragma unroll 4
      for (int64_t j = lane; j < aMatrix.columns; j += lanes) sum = sum + a(row, j) * x(j);
    }
  }
  sums[threadIdx.x] = sum;
  for (unsigned half = lanes / 2; half > 0; half /= 2) {
    __syncthreads();
    if (lane < half) sums[threadIdx.x] = sums[threadIdx.x] + sums[threadIdx.x + half * (alongRows ? 1 : tiling.height)];
  }
  if (lane != 0 || row >= yMatrix.rows) return;
  const Value product = scaled(alpha, sums[threadIdx.x]);
  y.set(row, 0, isZero(beta) ? product : product + scaled(beta, y(row)));
}

// Enough lanes to read whole cache lines and to fill the device, if the rows are long enough to feed them.
int lanesPerRow(const Matrix& a, bool alongRows) {
  constexpr int64_t kThreadsPerMultiprocessor = 2048;
  constexpr int kWarp = 32;
  constexpr int kRowsPerSector = 8;
  const int64_t length = a.shaped && a.below < a.columns && a.above < a.columns ? a.below + a.above + 1 : a.columns;
  const int filling = lanesFor(currentDevice().multiprocessors * kThreadsPerMultiprocessor / (a.rows * a.batches));
  const int wanted = alongRows ? max(filling, kWarp) : min(filling, kThreads / lanesFor(a.rows, kRowsPerSector));
  return lanesFor(length / 4, wanted);
}

}  // namespace

void reduce(cudaStream_t stream, Reduction reduction, const Matrix& x, const Matrix& y, const Matrix& result) {
  const unsigned blocks = min(divideRoundingUp(x.rows, kThreads * kLeastPerThread), int64_t{kMostBlocks});
  dispatch<kNarrow>({x}, [&]<class A>(A) {
    using Sum = Partial<typename A::Real>;
    const Scratch memory(stream, blocks > 1 ? blocks * sizeof(Sum) : 0);
    auto* partials = static_cast<Sum*>(memory.data());
    launch(stream, reduceKernel<A>, blocks, reduction, x, y, partials, 0, result);
    if (blocks > 1) launch(stream, reduceKernel<A>, 1, reduction, x, y, partials, blocks, result);
  });
}

void multiplyVector(cudaStream_t stream, const Scalar& alpha, const Matrix& a, const Matrix& x, const Scalar& beta,
                    const Matrix& y) {
  if (y.empty()) return;
  const bool alongRows = a.columnStep == 1 && (a.rowStep != 1 || a.rows == 1);
  const Tiling tiling(y, kThreads / lanesPerRow(a, alongRows), 1);
  dispatch<kNarrow>({y, a, x}, [&]<class A>(A) {
    launch(stream, multiplyVectorKernel<A>, tiling.blocks, tiling, alongRows, alpha, a, x, beta, y);
  });
}

}  // namespace cocl::blas
