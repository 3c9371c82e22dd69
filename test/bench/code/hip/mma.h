// A stand-in for rocWMMA, with what the benchmark uses: 16 x 16 x 16 products of halves, whose operands lie along k in
// memory. It does the least that the WMMA and MFMA instructions need: one aligned load for each operand.
#pragma once

#include <hip/hip_fp16.h>

namespace nvcuda::wmma {

struct matrix_a;
struct matrix_b;
struct accumulator;
struct row_major;
struct col_major;
enum layout_t { mem_row_major };

#if __AMDGCN_WAVEFRONT_SIZE == 32
using Operand = _Float16 __attribute__((ext_vector_type(16), aligned(16)));
using Sums = float __attribute__((ext_vector_type(8)));
__device__ inline unsigned firstOperandIndex(unsigned /*lane*/) { return 0; }
__device__ inline unsigned rowOfSum(unsigned lane, unsigned index) { return 2 * index + lane / 16; }
__device__ inline Sums multiplyAdd(Operand a, Operand b, Sums c) {
  return __builtin_amdgcn_wmma_f32_16x16x16_f16_w32(a, b, c);
}
#else
using Operand = _Float16 __attribute__((ext_vector_type(4)));
using Sums = float __attribute__((ext_vector_type(4)));
__device__ inline unsigned firstOperandIndex(unsigned lane) { return lane / 16 * 4; }
__device__ inline unsigned rowOfSum(unsigned lane, unsigned index) { return lane / 16 * 4 + index; }
__device__ inline Sums multiplyAdd(Operand a, Operand b, Sums c) {
  return __builtin_amdgcn_mfma_f32_16x16x16f16(a, b, c, 0, 0, 0);
}
#endif

__device__ inline unsigned ownLane() { return threadIdx.x % warpSize; }

template <class Use, int kM, int kN, int kK, class Element, class Layout = void>
struct fragment {
  std::conditional_t<std::is_same_v<Use, accumulator>, Sums, Operand> values;
};

using Accumulator = fragment<accumulator, 16, 16, 16, float>;
using Left = fragment<matrix_a, 16, 16, 16, half, row_major>;
using Right = fragment<matrix_b, 16, 16, 16, half, col_major>;

__device__ inline void fill_fragment(Accumulator& sums, float value) { sums.values = value; }

template <class Fragment>
__device__ void load_matrix_sync(Fragment& operand, const half* corner, unsigned pitch) {
  operand.values = *reinterpret_cast<const Operand*>(corner + ownLane() % 16 * pitch + firstOperandIndex(ownLane()));
}

__device__ inline void mma_sync(Accumulator& d, const Left& a, const Right& b, const Accumulator& c) {
  d.values = multiplyAdd(a.values, b.values, c.values);
}

__device__ inline void store_matrix_sync(float* corner, const Accumulator& sums, unsigned pitch, layout_t /*layout*/) {
  for (unsigned i = 0; i < sizeof(Sums) / sizeof(float); ++i)
    corner[rowOfSum(ownLane(), i) * pitch + ownLane() % 16] = sums.values[i];
}

}  // namespace nvcuda::wmma
