// The warp matrix functions, nvcuda::wmma. Each is one PTX instruction, which cocl runs on a matrix unit where there
// is one, and as a tiled product elsewhere.
#ifndef __CUDA_MMA_H__
#define __CUDA_MMA_H__

#include "cuda_bf16.h"
#include "cuda_fp16.h"

#if defined(__cplusplus) && defined(__CUDACC__)

#include <type_traits>

namespace nvcuda {
namespace wmma {

struct row_major;
struct col_major;
struct matrix_a;
struct matrix_b;
struct accumulator;

enum layout_t { mem_row_major, mem_col_major };

namespace precision {
struct tf32;
}  // namespace precision

namespace experimental {

namespace precision {
struct u4;
struct s4;
struct b1;
}  // namespace precision

enum bmmaBitOp { bmmaBitOpXOR = 1, bmmaBitOpAND = 2 };
enum bmmaAccumulateOp { bmmaAccumulateOpPOPC = 1 };

}  // namespace experimental

// How a fragment stores elements of type T, and what it loads them from.
template <class Element, class Storage = Element, class Memory = Storage, int Packing = 1>
struct __element_traits {
  typedef Element element_type;
  typedef Storage storage_element_type;
  typedef Storage fill_argument_type;
  typedef Memory __memory_type;
  static constexpr int __packing = Packing;
};

template <class T>
struct helper_traits : __element_traits<T> {};
template <>
struct helper_traits<precision::tf32> : __element_traits<precision::tf32, float> {};
template <>
struct helper_traits<experimental::precision::u4> : __element_traits<experimental::precision::u4, unsigned, void, 8> {};
template <>
struct helper_traits<experimental::precision::s4> : __element_traits<experimental::precision::s4, int, void, 8> {};
template <>
struct helper_traits<experimental::precision::b1> : __element_traits<experimental::precision::b1, unsigned, void, 32> {
};

template <class T, int Registers>
struct alignas(8) __fragment_base {
  typedef typename helper_traits<T>::element_type element_type;
  typedef typename helper_traits<T>::storage_element_type storage_element_type;

  // The fragment as PTX sees it.
  struct __registers {
    typename std::conditional<sizeof(storage_element_type) == 8, unsigned long long, unsigned>::type r[Registers];
  };

  enum { num_storage_elements = sizeof(__registers) / sizeof(storage_element_type) };
  enum { num_elements = num_storage_elements * helper_traits<T>::__packing };

  storage_element_type x[num_storage_elements];

  __device__ __forceinline__ __registers __read() const {
    __registers registers;
    __builtin_memcpy(&registers, static_cast<const void*>(x), sizeof x);
    return registers;
  }

  __device__ __forceinline__ void __write(const __registers& registers) {
    __builtin_memcpy(static_cast<void*>(x), &registers, sizeof x);
  }
};

// Defined below, for the shapes and types that there are instructions for.
template <class Use, int m, int n, int k, class T, class Layout = void>
class fragment;

// A storage element with `value` in each of its places.
template <int Packing>
struct __filling {
  static __device__ __forceinline__ unsigned of(unsigned value) {
    const unsigned mask = (1U << 32 / Packing) - 1;
    return (value & mask) * (~0U / mask);
  }
};

template <>
struct __filling<1> {
  template <class T>
  static __device__ __forceinline__ T of(T value) {
    return value;
  }
};

template <class T, int Registers>
__device__ __forceinline__ void fill_fragment(__fragment_base<T, Registers>& target,
                                              const typename helper_traits<T>::fill_argument_type& value) {
#pragma unroll
  for (int i = 0; i < target.num_storage_elements; ++i) target.x[i] = __filling<helper_traits<T>::__packing>::of(value);
}

__device__ __forceinline__ float __float_to_tf32(float value) {
  unsigned bits;
  asm("cvt.rna.tf32.f32 %0, %1;" : "=r"(bits) : "f"(value));
  return __builtin_bit_cast(float, bits);
}

// `satf` turns an infinity into the largest finite value, and a NaN into zero.
template <class T, int Registers, class Real>
__device__ __forceinline__ void __make_finite(__fragment_base<T, Registers>& target, Real largest) {
#pragma unroll
  for (int i = 0; i < target.num_elements; ++i) {
    const Real value = target.x[i];
    if (value != value) target.x[i] = Real(0);
    if (__builtin_isinf(value)) target.x[i] = value < 0 ? -largest : largest;
  }
}

// The registers of the variable `v`: their names in PTX, and their bindings.
#define __COCL_NAMES_1(v) "%[" #v "0]"
#define __COCL_NAMES_2(v) __COCL_NAMES_1(v) ", %[" #v "1]"
#define __COCL_NAMES_4(v) __COCL_NAMES_2(v) ", %[" #v "2], %[" #v "3]"
#define __COCL_NAMES_8(v) __COCL_NAMES_4(v) ", %[" #v "4], %[" #v "5], %[" #v "6], %[" #v "7]"
#define __COCL_NAMES(count, v) "{" __COCL_NAMES_##count(v) "}"
#define __COCL_BIND(constraint, v, i) [v##i] constraint(v.r[i])
#define __COCL_BIND_1(c, v) __COCL_BIND(c, v, 0)
#define __COCL_BIND_2(c, v) __COCL_BIND_1(c, v), __COCL_BIND(c, v, 1)
#define __COCL_BIND_4(c, v) __COCL_BIND_2(c, v), __COCL_BIND(c, v, 2), __COCL_BIND(c, v, 3)
#define __COCL_BIND_8(c, v) \
  __COCL_BIND_4(c, v), __COCL_BIND(c, v, 4), __COCL_BIND(c, v, 5), __COCL_BIND(c, v, 6), __COCL_BIND(c, v, 7)
#define __COCL_SHAPE(m, n, k) ".m" #m "n" #n "k" #k

// `reg` is the constraint for one register, and `count` how many of them a fragment has.
#define __COCL_LOAD(target, matrix, layout, shape, type, reg, count)          \
  {                                                                           \
    decltype(target.__read()) v;                                              \
    asm volatile("wmma.load." matrix ".sync.aligned." #layout shape "." #type \
                 " " __COCL_NAMES(count, v) ", [%[memory]], %[stride];"       \
                 : __COCL_BIND_##count("=" reg, v)                            \
                 : [memory] "l"(memory), [stride] "r"(stride)                 \
                 : "memory");                                                 \
    target.__write(v);                                                        \
  }

#define __COCL_STORE(layout, shape, type, reg, count)                                    \
  asm volatile("wmma.store.d.sync.aligned." #layout shape "." #type                      \
               " [%[memory]], " __COCL_NAMES(count, v) ", %[stride];"                    \
               :                                                                         \
               : [memory] "l"(memory), __COCL_BIND_##count(reg, v), [stride] "r"(stride) \
               : "memory")

#define __COCL_FACTOR(matrix, layout, m, n, k, T, type, reg, count)                                                \
  template <>                                                                                                      \
  class fragment<matrix_##matrix, m, n, k, T, layout##_major> : public __fragment_base<T, count> {};               \
  __device__ __forceinline__ void load_matrix_sync(fragment<matrix_##matrix, m, n, k, T, layout##_major>& target,  \
                                                   const helper_traits<T>::__memory_type* memory, unsigned stride) \
      __COCL_LOAD(target, #matrix, layout, __COCL_SHAPE(m, n, k), type, reg, count)

#define __COCL_FACTORS(m, n, k, T, type, reg, aCount, bCount) \
  __COCL_FACTOR(a, row, m, n, k, T, type, reg, aCount)        \
  __COCL_FACTOR(a, col, m, n, k, T, type, reg, aCount)        \
  __COCL_FACTOR(b, row, m, n, k, T, type, reg, bCount)        \
  __COCL_FACTOR(b, col, m, n, k, T, type, reg, bCount)

#define __COCL_ACCUMULATOR(m, n, k, T, type, reg, count)                                                        \
  template <>                                                                                                   \
  class fragment<accumulator, m, n, k, T> : public __fragment_base<T, count> {};                                \
  __device__ __forceinline__ void load_matrix_sync(fragment<accumulator, m, n, k, T>& target, const T* memory,  \
                                                   unsigned stride, layout_t layout) {                          \
    if (layout == mem_row_major)                                                                                \
      __COCL_LOAD(target, "c", row, __COCL_SHAPE(m, n, k), type, reg, count)                                    \
    else                                                                                                        \
      __COCL_LOAD(target, "c", col, __COCL_SHAPE(m, n, k), type, reg, count)                                    \
  }                                                                                                             \
  __device__ __forceinline__ void store_matrix_sync(T* memory, const fragment<accumulator, m, n, k, T>& source, \
                                                    unsigned stride, layout_t layout) {                         \
    const auto v = source.__read();                                                                             \
    if (layout == mem_row_major)                                                                                \
      __COCL_STORE(row, __COCL_SHAPE(m, n, k), type, reg, count);                                               \
    else                                                                                                        \
      __COCL_STORE(col, __COCL_SHAPE(m, n, k), type, reg, count);                                               \
  }

#define __COCL_OPERANDS(aLayout, bLayout, m, n, k, D, T, C)                                             \
  fragment<accumulator, m, n, k, D>&result, const fragment<matrix_a, m, n, k, T, aLayout##_major>&left, \
      const fragment<matrix_b, m, n, k, T, bLayout##_major>&right, const fragment<accumulator, m, n, k, C>&addend

#define __COCL_MULTIPLY(mnemonic, reg, dCount, aCount, bCount, cCount)                                        \
  {                                                                                                           \
    decltype(result.__read()) d;                                                                              \
    const auto a = left.__read();                                                                             \
    const auto b = right.__read();                                                                            \
    const auto c = addend.__read();                                                                           \
    asm volatile(mnemonic " " __COCL_NAMES(dCount, d) ", " __COCL_NAMES(aCount, a) ", " __COCL_NAMES(         \
                     bCount, b) ", " __COCL_NAMES(cCount, c) ";"                                              \
                 : __COCL_BIND_##dCount("=" reg, d)                                                           \
                 : __COCL_BIND_##aCount(reg, a), __COCL_BIND_##bCount(reg, b), __COCL_BIND_##cCount(reg, c)); \
    result.__write(d);                                                                                        \
  }

#define __COCL_MMA(aLayout, bLayout, m, n, k) "wmma.mma.sync.aligned." #aLayout "." #bLayout __COCL_SHAPE(m, n, k)

#define __COCL_FLOAT_PRODUCT(aLayout, bLayout, m, n, k, D, T, C, types, largest, reg, ...)                           \
  __device__ __forceinline__ void mma_sync(__COCL_OPERANDS(aLayout, bLayout, m, n, k, D, T, C), bool satf = false) { \
    __COCL_MULTIPLY(__COCL_MMA(aLayout, bLayout, m, n, k) types, reg, __VA_ARGS__)                                   \
    if (satf) __make_finite(result, largest);                                                                        \
  }

#define __COCL_INTEGER_PRODUCT(aLayout, bLayout, m, n, k, T, type, ...)                                       \
  __device__ __forceinline__ void mma_sync(__COCL_OPERANDS(aLayout, bLayout, m, n, k, int, T, int),           \
                                           bool satf = false) {                                               \
    if (satf)                                                                                                 \
      __COCL_MULTIPLY(__COCL_MMA(aLayout, bLayout, m, n, k) ".s32." #type "." #type ".s32.satfinite", "r",    \
                      __VA_ARGS__)                                                                            \
    else                                                                                                      \
      __COCL_MULTIPLY(__COCL_MMA(aLayout, bLayout, m, n, k) ".s32." #type "." #type ".s32", "r", __VA_ARGS__) \
  }

#define __COCL_IN_ALL_LAYOUTS(PRODUCT, ...) \
  PRODUCT(row, row, __VA_ARGS__)            \
  PRODUCT(row, col, __VA_ARGS__)            \
  PRODUCT(col, row, __VA_ARGS__)            \
  PRODUCT(col, col, __VA_ARGS__)

// The shapes with k = 16. The counts are of a factor's registers, for 16-bit and for 8-bit elements.
#define __COCL_DEPTH_16(m, n, a16, b16, a8, b8)                                                                        \
  __COCL_ACCUMULATOR(m, n, 16, __half, f16, "r", 4)                                                                    \
  __COCL_ACCUMULATOR(m, n, 16, float, f32, "r", 8)                                                                     \
  __COCL_ACCUMULATOR(m, n, 16, int, s32, "r", 8)                                                                       \
  __COCL_FACTORS(m, n, 16, __half, f16, "r", 8, 8)                                                                     \
  __COCL_FACTORS(m, n, 16, __nv_bfloat16, bf16, "r", a16, b16)                                                         \
  __COCL_FACTORS(m, n, 16, signed char, s8, "r", a8, b8)                                                               \
  __COCL_FACTORS(m, n, 16, unsigned char, u8, "r", a8, b8)                                                             \
  __COCL_IN_ALL_LAYOUTS(__COCL_FLOAT_PRODUCT, m, n, 16, __half, __half, __half, ".f16.f16", 65504.0F, "r", 4, 8, 8, 4) \
  __COCL_IN_ALL_LAYOUTS(__COCL_FLOAT_PRODUCT, m, n, 16, __half, __half, float, ".f16.f32", 65504.0F, "r", 4, 8, 8, 8)  \
  __COCL_IN_ALL_LAYOUTS(__COCL_FLOAT_PRODUCT, m, n, 16, float, __half, __half, ".f32.f16", __FLT_MAX__, "r", 8, 8, 8,  \
                        4)                                                                                             \
  __COCL_IN_ALL_LAYOUTS(__COCL_FLOAT_PRODUCT, m, n, 16, float, __half, float, ".f32.f32", __FLT_MAX__, "r", 8, 8, 8,   \
                        8)                                                                                             \
  __COCL_IN_ALL_LAYOUTS(__COCL_FLOAT_PRODUCT, m, n, 16, float, __nv_bfloat16, float, ".f32.bf16.bf16.f32",             \
                        __FLT_MAX__, "r", 8, a16, b16, 8)                                                              \
  __COCL_IN_ALL_LAYOUTS(__COCL_INTEGER_PRODUCT, m, n, 16, signed char, s8, 8, a8, b8, 8)                               \
  __COCL_IN_ALL_LAYOUTS(__COCL_INTEGER_PRODUCT, m, n, 16, unsigned char, u8, 8, a8, b8, 8)

__COCL_DEPTH_16(16, 16, 4, 4, 2, 2)
__COCL_DEPTH_16(32, 8, 8, 2, 4, 1)
__COCL_DEPTH_16(8, 32, 2, 8, 1, 4)

__COCL_ACCUMULATOR(16, 16, 8, float, f32, "r", 8)
__COCL_FACTORS(16, 16, 8, precision::tf32, tf32, "r", 4, 4)
__COCL_IN_ALL_LAYOUTS(__COCL_FLOAT_PRODUCT, 16, 16, 8, float, precision::tf32, float, ".f32.tf32.tf32.f32", __FLT_MAX__,
                      "r", 8, 4, 4, 8)

__COCL_ACCUMULATOR(8, 8, 4, double, f64, "l", 2)
__COCL_FACTORS(8, 8, 4, double, f64, "l", 1, 1)
__COCL_IN_ALL_LAYOUTS(__COCL_FLOAT_PRODUCT, 8, 8, 4, double, double, double, ".f64.f64.f64.f64", __DBL_MAX__, "l", 2, 1,
                      1, 2)

__COCL_ACCUMULATOR(8, 8, 32, int, s32, "r", 2)
__COCL_FACTOR(a, row, 8, 8, 32, experimental::precision::s4, s4, "r", 1)
__COCL_FACTOR(b, col, 8, 8, 32, experimental::precision::s4, s4, "r", 1)
__COCL_FACTOR(a, row, 8, 8, 32, experimental::precision::u4, u4, "r", 1)
__COCL_FACTOR(b, col, 8, 8, 32, experimental::precision::u4, u4, "r", 1)
__COCL_INTEGER_PRODUCT(row, col, 8, 8, 32, experimental::precision::s4, s4, 2, 1, 1, 2)
__COCL_INTEGER_PRODUCT(row, col, 8, 8, 32, experimental::precision::u4, u4, 2, 1, 1, 2)

__COCL_ACCUMULATOR(8, 8, 128, int, s32, "r", 2)
__COCL_FACTOR(a, row, 8, 8, 128, experimental::precision::b1, b1, "r", 1)
__COCL_FACTOR(b, col, 8, 8, 128, experimental::precision::b1, b1, "r", 1)

__device__ __forceinline__ void bmma_sync(__COCL_OPERANDS(row, col, 8, 8, 128, int, experimental::precision::b1, int),
                                          experimental::bmmaBitOp operation = experimental::bmmaBitOpXOR,
                                          experimental::bmmaAccumulateOp = experimental::bmmaAccumulateOpPOPC) {
  if (operation == experimental::bmmaBitOpAND) {
    __COCL_MULTIPLY("wmma.mma.and.popc.sync.aligned.row.col.m8n8k128.s32.b1.b1.s32", "r", 2, 1, 1, 2)
  } else {
    __COCL_MULTIPLY("wmma.mma.xor.popc.sync.aligned.row.col.m8n8k128.s32.b1.b1.s32", "r", 2, 1, 1, 2)
  }
}

}  // namespace wmma
}  // namespace nvcuda

#endif  // __CUDACC__
#endif  // __CUDA_MMA_H__
