// How kernels read, compute with and write the elements of a Matrix, and how the host picks a kernel for their types.
#pragma once

#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <cuda_fp8.h>

#include <initializer_list>
#include <type_traits>

#include "runtime/libraries/blas/kernels.h"
#include "runtime/libraries/blas/scratch_matrix.h"
#include "runtime/libraries/blas/status.h"

#define BLAS_INLINE __host__ __device__ __forceinline__
// For a kernel whose threads share memory only across barriers, where the translator cannot prove that. It would keep
// warps in lockstep, which on Intel's GPUs leaves a thread a fraction of the registers.
#define BLAS_NEEDS_NO_LOCKSTEP __attribute__((annotate("cocl.needs-no-lockstep")))

namespace cocl::blas {

template <class Real>
struct Complex {
  Real x;
  Real y;

  friend BLAS_INLINE Complex operator+(Complex a, Complex b) { return {a.x + b.x, a.y + b.y}; }
  friend BLAS_INLINE Complex operator-(Complex a, Complex b) { return {a.x - b.x, a.y - b.y}; }
  friend BLAS_INLINE Complex operator*(Complex a, Complex b) { return {a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x}; }
  friend BLAS_INLINE Complex operator*(Real a, Complex b) { return {a * b.x, a * b.y}; }
  friend BLAS_INLINE Complex operator/(Complex a, Real b) { return {a.x / b, a.y / b}; }
  // Smith's method, which never squares the divisor.
  friend BLAS_INLINE Complex operator/(Complex a, Complex b) {
    if (fabs(b.x) < fabs(b.y)) a = {a.y, -a.x}, b = {b.y, -b.x};
    const Real ratio = b.y / b.x;
    return Complex{a.x + a.y * ratio, a.y - a.x * ratio} / (b.x + b.y * ratio);
  }
};

template <class T>
inline constexpr bool kIsComplex = !std::is_arithmetic_v<T>;

template <class T>
BLAS_INLINE auto realPart(T value) {
  if constexpr (kIsComplex<T>) {
    return value.x;
  } else {
    return value;
  }
}

template <class T>
using RealOf = decltype(realPart(T{}));

template <class T>
BLAS_INLINE RealOf<T> imaginaryPart(T value) {
  if constexpr (kIsComplex<T>) return value.y;
  return 0;
}

template <class T>
BLAS_INLINE T fromParts(RealOf<T> real, RealOf<T> imaginary = 0) {
  if constexpr (kIsComplex<T>) {
    return {real, imaginary};
  } else {
    return real;
  }
}

template <class T>
BLAS_INLINE T conjugated(T value, bool wanted = true) {
  return fromParts<T>(realPart(value), wanted ? -imaginaryPart(value) : imaginaryPart(value));
}

template <class T>
BLAS_INLINE bool isZero(T value) {
  return realPart(value) == 0 && imaginaryPart(value) == 0;
}

// BLAS's measure for sums, searches and pivots.
template <class T>
BLAS_INLINE RealOf<T> magnitude(T value) {
  if constexpr (kIsComplex<T>) return fabs(value.x) + fabs(value.y);
  return fabs(realPart(value));
}

// A real factor must not turn one infinite part into a NaN in the other.
template <class T>
BLAS_INLINE T scaled(T factor, T value) {
  return imaginaryPart(factor) == 0 ? realPart(factor) * value : factor * value;
}

__device__ inline float loadAsFloat(const void* data, cudaDataType type, int64_t index) {
  if (type == CUDA_R_16BF) return __bfloat162float(static_cast<const __nv_bfloat16*>(data)[index]);
  if (type == CUDA_R_32F) return static_cast<const float*>(data)[index];
  if (type == CUDA_R_32I) return static_cast<float>(static_cast<const int*>(data)[index]);
  if (type == CUDA_R_16F) return __half2float(static_cast<const __half*>(data)[index]);
  const int8_t byte = static_cast<const int8_t*>(data)[index];
  if (type == CUDA_R_8I) return byte;
  return __half2float(__nv_cvt_fp8_to_halfraw(byte, type == CUDA_R_8F_E4M3 ? __NV_E4M3 : __NV_E5M2));
}

__device__ inline void storeFloat(void* data, cudaDataType type, int64_t index, float value) {
  if (type == CUDA_R_16BF) {
    static_cast<__nv_bfloat16*>(data)[index] = __float2bfloat16(value);
  } else if (type == CUDA_R_16F) {
    static_cast<__half*>(data)[index] = __float2half(value);
  } else if (type == CUDA_R_8I) {
    static_cast<int8_t*>(data)[index] = static_cast<int8_t>(rintf(fminf(fmaxf(value, INT8_MIN), INT8_MAX)));
  } else {
    static_cast<float*>(data)[index] = value;
  }
}

// What a kernel is compiled for: the type that it computes in, whether memory may hold narrower types, and whether it
// follows stored pointers, which not every device can.
template <class T, bool kConverting = false, bool kFollowing = false>
struct Arithmetic {
  using Value = T;
  using Real = RealOf<T>;
  static constexpr bool kFollowsPointers = kFollowing;

  static __device__ T load(const void* data, cudaDataType type, int64_t index) {
    if constexpr (std::is_same_v<T, int>) {
      if (type == CUDA_R_8I) return static_cast<const int8_t*>(data)[index];
    } else if constexpr (kConverting) {
      return loadAsFloat(data, type, index);
    }
    return static_cast<const T*>(data)[index];
  }

  static __device__ void store(void* data, cudaDataType type, int64_t index, T value) {
    if constexpr (kConverting) {
      storeFloat(data, type, index, value);
    } else {
      static_cast<T*>(data)[index] = value;
    }
  }
};

// A Scalar as a kernel's parameter, which must hold no double unless the kernel computes with them.
template <class A>
class Factor {
  using Value = A::Value;

 public:
  Factor(const Scalar& scalar)
      : value_(fromParts<Value>(static_cast<A::Real>(scalar.real), static_cast<A::Real>(scalar.imaginary))),
        address_(scalar.address),
        type_(scalar.type),
        conjugate_(scalar.conjugate) {}

  __device__ Value get() const {
    if (address_ == nullptr) return conjugated(value_, conjugate_);
    if (kIsComplex<Value> && !isComplex(type_)) return fromParts<Value>(*static_cast<const A::Real*>(address_));
    return conjugated(A::load(address_, type_, 0), conjugate_);
  }

 private:
  Value value_;
  const void* address_;
  cudaDataType type_;
  bool conjugate_;
};

// One matrix of a batch.
template <class A>
class Elements {
  using Value = A::Value;

 public:
  __device__ __forceinline__ Elements(const Matrix& matrix, int64_t batch)
      : matrix_(matrix), data_(matrix.data), origin_(matrix.offset + batch * matrix.batchStep) {
    if constexpr (A::kFollowsPointers) {
      if (matrix.indirect) data_ = static_cast<void* const*>(matrix.data)[batch];
    }
  }

  // These two ignore the shape.
  __device__ __forceinline__ Value operator()(int64_t row, int64_t column = 0) const {
    return load(place(row, column));
  }
  __device__ __forceinline__ void set(int64_t row, int64_t column, Value value) const {
    A::store(data_, matrix_.type, place(row, column), value);
  }

  __device__ __forceinline__ bool isStored(int64_t row, int64_t column) const {
    return !matrix_.shaped || (row - column <= matrix_.below && column - row <= matrix_.above);
  }

  __device__ __forceinline__ Value inShape(int64_t row, int64_t column) const {
    if (!matrix_.shaped) return (*this)(row, column);
    if (row == column && matrix_.unitDiagonal) return fromParts<Value>(1);
    const bool reflect = !isStored(row, column);
    if (reflect && (matrix_.mirror == Mirror::None || !isStored(column, row))) return {};
    const Value value = load(reflect ? packedPlace(column, row) : packedPlace(row, column));
    return realIfHermitianDiagonal(row, column, conjugated(value, reflect && matrix_.mirror == Mirror::Hermitian));
  }

  __device__ __forceinline__ void setInShape(int64_t row, int64_t column, Value value) const {
    if (!matrix_.shaped) return set(row, column, value);
    A::store(data_, matrix_.type, packedPlace(row, column), realIfHermitianDiagonal(row, column, value));
  }

 private:
  __device__ __forceinline__ int64_t place(int64_t row, int64_t column) const {
    return origin_ + row * matrix_.rowStep + column * matrix_.columnStep;
  }
  __device__ __forceinline__ int64_t packedPlace(int64_t row, int64_t column) const {
    return place(row, column) +
           (matrix_.rowPacking * row * (row + 1) + matrix_.columnPacking * column * (column + 1)) / 2;
  }
  __device__ __forceinline__ Value load(int64_t index) const {
    return conjugated(A::load(data_, matrix_.type, index), matrix_.conjugate);
  }
  __device__ __forceinline__ Value realIfHermitianDiagonal(int64_t row, int64_t column, Value value) const {
    return row == column && matrix_.mirror == Mirror::Hermitian ? fromParts<Value>(realPart(value)) : value;
  }

  const Matrix& matrix_;
  void* data_;
  int64_t origin_;
};

// A one-dimensional grid over the tiles of a batch, since the other dimensions hold only 65,535 blocks.
struct Tiling {
  Tiling(const Matrix& matrix, int64_t tileRows, int64_t tileColumns)
      : height(tileRows),
        width(tileColumns),
        down(divideRoundingUp(matrix.rows, height)),
        across(divideRoundingUp(matrix.columns, width)),
        blocks(int64_t{down} * across * matrix.batches) {}

  __device__ int64_t firstRow() const { return int64_t{blockIdx.x % down} * height; }
  __device__ int64_t firstColumn() const { return int64_t{blockIdx.x / down % across} * width; }
  __device__ int64_t batch() const { return blockIdx.x / down / across; }

  unsigned height;
  unsigned width;
  unsigned down;
  unsigned across;
  int64_t blocks;
};

// Kernels have blocks of this size, except those of a product's tiles.
inline constexpr int kThreads = 256;

// The least power of two that reaches `count`, but at most `limit`.
inline int lanesFor(int64_t count, int limit = kThreads) {
  int lanes = 1;
  while (lanes < count && lanes < limit) lanes *= 2;
  return lanes;
}

template <class... Parameters>
void launchBlocks(cudaStream_t stream, void (*kernel)(Parameters...), int64_t blocks, int threads,
                  std::type_identity_t<Parameters>... arguments) {
  if (blocks == 0) return;
  if (blocks > INT32_MAX) unsupported("a batch of this size");
  void* addresses[] = {&arguments...};
  check(cudaLaunchKernel(reinterpret_cast<const void*>(kernel), dim3(blocks), dim3(threads), addresses, 0, stream));
}

template <class... Parameters>
void launch(cudaStream_t stream, void (*kernel)(Parameters...), int64_t blocks,
            std::type_identity_t<Parameters>... arguments) {
  launchBlocks(stream, kernel, blocks, kThreads, arguments...);
}

// The kinds of operand for which a kernel is compiled, besides S, D, C and Z in place.
enum Variants : unsigned { kPlain = 0, kNarrow = 1, kIndirect = 2, kOnlyIndirect = 4, kInteger = 8 };

// Calls `body` with the Arithmetic for these operands. The first is the output.
template <unsigned kVariants, class Body>
void dispatch(std::initializer_list<Matrix> operands, const Body& body) {
  const cudaDataType type = operands.begin()->type;
  bool narrow = false;
  bool indirect = false;
  for (const Matrix& operand : operands) narrow |= operand.type != CUDA_R_32F, indirect |= operand.indirect;

  const auto byType = [&]<bool kFollowing>() {
    if (type == CUDA_R_64F) return body(Arithmetic<double, false, kFollowing>{});
    if (type == CUDA_C_32F) return body(Arithmetic<Complex<float>, false, kFollowing>{});
    if (type == CUDA_C_64F) return body(Arithmetic<Complex<double>, false, kFollowing>{});
    if constexpr ((kVariants & kInteger) != 0) {
      if (type == CUDA_R_32I) return body(Arithmetic<int, false, kFollowing>{});
    }
    if constexpr ((kVariants & kNarrow) != 0) {
      if (narrow) return body(Arithmetic<float, true, kFollowing>{});
    }
    body(Arithmetic<float, false, kFollowing>{});
  };
  if constexpr ((kVariants & kIndirect) != 0) {
    if (indirect) return byType.template operator()<true>();
  }
  byType.template operator()<(kVariants & kOnlyIndirect) != 0>();
}

}  // namespace cocl::blas
