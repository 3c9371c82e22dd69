// The kernels of the runtime's checks. suite.cpp has the values that each must leave.
#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <mma.h>

#include "runtime/launch/checks/inputs.h"

using namespace cocl::runtime::checks;

// The runtime knows its own kernels by this prefix.
#define CHECK_KERNEL(name) \
  extern "C" __global__ void cocl_check_##name(uint32_t* out, [[maybe_unused]] const uint32_t* const* elsewhere)

namespace {

constexpr uint32_t kAll = ~0U;

struct Thread {
  __device__ explicit Thread(uint32_t* out) : words(out + (blockIdx.x * count + index) * kWords) {}

  const uint32_t count = blockDim.x * blockDim.y;
  const uint32_t index = threadIdx.y * blockDim.x + threadIdx.x;
  const uint32_t lane = index % 32;
  const uint32_t input = inputOf(blockIdx.x * count + index);
  uint32_t* const words;

  __device__ void put(int word, float value) const { words[word] = __float_as_uint(value); }
  __device__ void put(int word, float2 values) const { put(word, values.x), put(word + 1, values.y); }
  __device__ void put(int word, double value) const { *reinterpret_cast<double*>(words + word) = value; }
};

// Each warp multiplies matrices of its own: A by rows, and B by columns.
template <class Element>
__device__ void multiplyFragments(const Thread& thread, int firstWord) {
  namespace wmma = nvcuda::wmma;
  __shared__ alignas(32) Element operands[2][2][256];
  __shared__ alignas(32) float products[2][256];
  const uint32_t warp = thread.index / 32;
  for (uint32_t at = thread.lane; at < 256; at += 32) {
    operands[warp][0][at] = static_cast<float>(elementOf(2 * warp, at / 16, at % 16));
    operands[warp][1][at] = static_cast<float>(elementOf(2 * warp + 1, at % 16, at / 16));
  }
  __syncthreads();
  wmma::fragment<wmma::matrix_a, 16, 16, 16, Element, wmma::row_major> a;
  wmma::fragment<wmma::matrix_b, 16, 16, 16, Element, wmma::col_major> b;
  wmma::fragment<wmma::accumulator, 16, 16, 16, float> c;
  wmma::fill_fragment(c, 1.0F);
  wmma::load_matrix_sync(a, operands[warp][0], 16);
  wmma::load_matrix_sync(b, operands[warp][1], 16);
  wmma::mma_sync(c, a, b, c);
  wmma::store_matrix_sync(products[warp], c, 16, wmma::mem_row_major);
  __syncthreads();
  for (int word = 0; word < 8; ++word) thread.put(firstWord + word, products[warp][thread.lane * 8 + word]);
}

// A lane's registers for mma.sync with 16 rows and 8 columns, in the layout of the PTX manual.
template <class Element>
struct MatrixRegisters {
  __device__ explicit MatrixRegisters(const Thread& thread) {
    constexpr uint32_t kRun = sizeof(uint32_t) / sizeof(Element);
    const uint32_t matrix = thread.index / 32 * 2;
    const uint32_t group = thread.lane / 4;
    const auto pack = [&](uint32_t part, const auto& elementAt) {
      Element run[kRun];
      for (uint32_t at = 0; at < kRun; ++at)
        run[at] = static_cast<Element>(static_cast<float>(elementAt((part * 4 + thread.lane % 4) * kRun + at)));
      uint32_t packed = 0;
      memcpy(&packed, run, sizeof packed);
      return packed;
    };
    for (uint32_t at = 0; at < 4; ++at)
      a[at] = pack(at / 2, [&](uint32_t depth) { return elementOf(matrix, group + at % 2 * 8, depth); });
    for (uint32_t at = 0; at < 2; ++at)
      b[at] = pack(at, [&](uint32_t depth) { return elementOf(matrix + 1, depth, group); });
  }
  uint32_t a[4];
  uint32_t b[2];
};

// NOLINTBEGIN(bugprone-macro-parentheses): an asm statement takes its text only as a plain literal
#define MULTIPLY(form, constraint, Element, Sum, firstWord)                                                  \
  {                                                                                                          \
    const MatrixRegisters<Element> in(thread);                                                               \
    Sum c[4] = {1, 1, 1, 1};                                                                                 \
    asm volatile("mma.sync.aligned." form " {%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};" \
                 : constraint(c[0]), constraint(c[1]), constraint(c[2]), constraint(c[3])                    \
                 : "r"(in.a[0]), "r"(in.a[1]), "r"(in.a[2]), "r"(in.a[3]), "r"(in.b[0]), "r"(in.b[1]));      \
    for (int at = 0; at < 4; ++at) thread.put(firstWord + at, static_cast<float>(c[at]));                    \
  }
// NOLINTEND(bugprone-macro-parentheses)

}  // namespace

CHECK_KERNEL(whole_warps) {
  __shared__ uint32_t tile[256];
  const Thread thread(out);
  const uint32_t value = thread.input;
  thread.words[0] = __shfl_sync(kAll, value, thread.lane * 7 + 3);
  thread.words[1] = __shfl_up_sync(kAll, value, 3);
  thread.words[2] = __shfl_down_sync(kAll, value, 5, 16);
  thread.words[3] = __shfl_xor_sync(kAll, value, 17);
  thread.words[4] = __shfl_sync(kAll, value, 25);
  uint32_t sum = value;
  for (int step = 16; step > 0; step /= 2) sum += __shfl_xor_sync(kAll, sum, step);
  thread.words[5] = sum;
  thread.words[6] = __ballot_sync(kAll, value % 2);
  thread.words[7] = __any_sync(kAll, thread.index == 40);
  thread.words[8] = __all_sync(kAll, thread.index != 20);
  thread.words[9] = __reduce_add_sync(kAll, value);
  thread.words[10] = __reduce_max_sync(kAll, static_cast<int>(value));
  thread.words[11] = __reduce_min_sync(kAll, value);
  thread.words[12] = __match_any_sync(kAll, value % 4);
  tile[thread.index] = value;
  __syncwarp();
  thread.words[13] = tile[thread.index ^ 31];
  __syncthreads();
  thread.words[14] = tile[thread.count - 1 - thread.index];
}

CHECK_KERNEL(divergence) {
  const Thread thread(out);
  const uint32_t value = thread.input;
  const uint32_t thirds = __ballot_sync(kAll, thread.lane % 3 == 0);
  if (thread.lane % 3 == 0) {
    thread.words[0] = __shfl_sync(thirds, value, 30);
    thread.words[1] = __ballot_sync(thirds, value % 2);
  } else {
    thread.words[2] = __reduce_add_sync(~thirds, value);
  }
  if (thread.lane < 16) thread.words[3] = __shfl_xor_sync(0xFFFF, value, 8);
}

// Two warps may share one sub-group, and go different ways.
CHECK_KERNEL(warps_apart) {
  const Thread thread(out);
  if (thread.index / 32 % 2 == 1) {
    thread.words[0] = __shfl_down_sync(kAll, thread.input, 1);
    thread.words[1] = __ballot_sync(kAll, thread.input % 2);
  }
}

CHECK_KERNEL(partial_warp) {
  const Thread thread(out);
  const uint32_t present = kAll >> (32 - min(thread.count - thread.index / 32 * 32, 32U));
  thread.words[0] = __shfl_xor_sync(present, thread.input, 9);
  thread.words[1] = __ballot_sync(present, thread.input % 2);
  thread.words[2] = __reduce_add_sync(present, thread.input);
}

CHECK_KERNEL(small_floats) {
  const Thread thread(out);
  const float x = static_cast<float>(thread.input % 2048) / 64;
  const float y = static_cast<float>(thread.input / 2048 % 2048) / -128;
  const __half2 a = __floats2half2_rn(x, y);
  const __half2 b = __floats2half2_rn(y, y);
  thread.put(0, __half22float2(__hadd2(a, b)));
  thread.put(2, __half22float2(__hmul2(a, b)));
  thread.put(4, __half22float2(__hfma2(a, b, a)));
  thread.put(6, __half2float(__hmul(__float2half(x), __float2half(0x1p-20F))));
  thread.put(7, __half2float(__float2half(x * y)));
  const __nv_bfloat162 c = __floats2bfloat162_rn(x, y);
  thread.put(8, __bfloat1622float2(c));
  thread.put(10, __bfloat1622float2(__hfma2(c, c, c)));
}

CHECK_KERNEL(sums) {
  __shared__ float total;
  const Thread thread(out);
  const uint32_t other = inputOf(thread.input);
  if (thread.index == 0) total = 0;
  __syncthreads();
  atomicAdd(&total, static_cast<float>(thread.input % 1000));
  atomicAdd(reinterpret_cast<float*>(out), static_cast<float>(thread.input % 1000));
  __syncthreads();
  thread.put(1, total);
  thread.words[2] = __dp4a(thread.input, other, 5U);
  thread.words[3] = __dp4a(static_cast<int>(thread.input), static_cast<int>(other), -5);
  const auto square = static_cast<float>(thread.input % 100000 + 1);
  const float root = rsqrtf(square);
  thread.words[4] = fabsf(root * root * square - 1) < 1e-6F;
  auto* own = reinterpret_cast<float*>(&thread.words[5]);
  atomicAdd(own, 2.0F);
  thread.put(6, atomicAdd(own, 3.0F));
  const float beyond = thread.index % 3 == 0 ? NAN : thread.index % 3 == 1 ? 1e20F : -1e20F;
  const float hidden = __uint_as_float(__float_as_uint(beyond) | (thread.input & 1));
  thread.words[7] = static_cast<int>(hidden);
  thread.words[8] = static_cast<uint32_t>(hidden);
}

CHECK_KERNEL(double_sums) {
  __shared__ double total;
  const Thread thread(out);
  if (thread.index == 0) total = 0;
  __syncthreads();
  atomicAdd(&total, static_cast<double>(thread.input));
  atomicAdd(reinterpret_cast<double*>(out), static_cast<double>(thread.input));
  __syncthreads();
  thread.put(2, total);
}

CHECK_KERNEL(wmma) {
  const Thread thread(out);
  multiplyFragments<__half>(thread, 0);
  multiplyFragments<__nv_bfloat16>(thread, 8);
}

CHECK_KERNEL(mma) {
  const Thread thread(out);
  MULTIPLY("m16n8k16.row.col.f32.f16.f16.f32", "+f", __half, float, 0)
  MULTIPLY("m16n8k16.row.col.f32.bf16.bf16.f32", "+f", __nv_bfloat16, float, 4)
  MULTIPLY("m16n8k32.row.col.s32.s8.s8.s32", "+r", int8_t, int, 8)
}

CHECK_KERNEL(large_block) {
  __shared__ uint32_t tile[1024];
  const Thread thread(out);
  tile[thread.index] = thread.input;
  __syncthreads();
  thread.words[0] = __shfl_xor_sync(kAll, tile[thread.count - 1 - thread.index], 1);
}

CHECK_KERNEL(rounding) {
  const Thread thread(out);
  const auto x = static_cast<float>(thread.input % 100000 + 1);
  const float third = x / 3;
  thread.put(0, third);
  thread.put(1, sqrtf(x));
  thread.put(2, fmaf(third, third, -x));
}

CHECK_KERNEL(doubles) {
  const Thread thread(out);
  const double x = thread.input;
  thread.put(0, x * 0.1);
  thread.put(2, 1 / (x + 1));
  thread.put(4, sqrt(x));
}

// The block that comes last adds up what all have written.
CHECK_KERNEL(across_blocks) {
  const Thread thread(out);
  atomicAdd(reinterpret_cast<unsigned long long*>(out), thread.input);
  thread.words[2] = thread.input;
  __threadfence();
  __syncthreads();
  if (thread.index != 0 || atomicAdd(&out[3], 1) != gridDim.x - 1) return;
  __threadfence();
  uint32_t sum = 0;
  for (uint32_t other = 0; other < gridDim.x * thread.count; ++other) sum += out[other * kWords + 2];
  out[4] = sum;
}

CHECK_KERNEL(stored_pointers) {
  const Thread thread(out);
  for (int kind = 0; kind < 3; ++kind) thread.words[kind] = elsewhere[kind][thread.index];
}
