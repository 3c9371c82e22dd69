// Instructions that name shared memory, with as much of it as fits a GPU's local memory and with more.
#include <mma.h>

#include "check.h"

namespace wmma = nvcuda::wmma;

constexpr int kBlocks = 3;
constexpr int kLanes = 32;
constexpr int kSide = 16;
constexpr int kCells = kSide * kSide;

struct Tiles {
  alignas(32) half factor[kCells];
  alignas(32) float square[kCells];
};

struct Result {
  float square[kCells];
  float sum;
  unsigned pairs[kLanes];
  unsigned acquired;
};

__device__ unsigned sharedAddress(const void* pointer) { return __cvta_generic_to_shared(pointer); }

// The last bytes, so that all of them must be there.
template <class T>
__device__ T& endOfShared(int bytes) {
  extern __shared__ __align__(32) char memory[];
  return reinterpret_cast<T*>(memory + bytes)[-1];
}

__global__ void squareMatrices(const half* factors, Result* results, int bytes) {
  __shared__ float sum;
  auto& tiles = endOfShared<Tiles>(bytes);
  Result& result = results[blockIdx.x];
  const unsigned lane = threadIdx.x;
  if (lane == 0) sum = 0;
  asm volatile("cp.async.cg.shared.global [%0], [%1], 16; cp.async.wait_all;"
               :
               : "r"(sharedAddress(&tiles.factor[8 * lane])), "l"(&factors[blockIdx.x * kCells + 8 * lane])
               : "memory");
  __syncthreads();

  wmma::fragment<wmma::matrix_a, kSide, kSide, kSide, half, wmma::row_major> a;
  wmma::fragment<wmma::matrix_b, kSide, kSide, kSide, half, wmma::row_major> b;
  wmma::fragment<wmma::accumulator, kSide, kSide, kSide, float> c;
  wmma::fill_fragment(c, 0);
  wmma::load_matrix_sync(a, tiles.factor, kSide);
  wmma::load_matrix_sync(b, &factors[blockIdx.x * kCells], kSide);
  wmma::mma_sync(c, a, b, c);
  wmma::store_matrix_sync(tiles.square, c, kSide, wmma::mem_row_major);
  __syncthreads();

  for (unsigned i = lane; i < kCells; i += kLanes) atomicAdd(&sum, result.square[i] = tiles.square[i]);
  asm volatile("ldmatrix.sync.aligned.m8n8.x1.shared.b16 {%0}, [%1];"
               : "=r"(result.pairs[lane])
               : "r"(sharedAddress(&tiles.factor[lane % 8 * kSide]))
               : "memory");
  __syncthreads();
  if (lane != 0) return;
  result.sum = sum;
  asm volatile("ld.acquire.cta.shared.u32 %0, [%1];" : "=r"(result.acquired) : "r"(sharedAddress(&sum)) : "memory");
}

// Nothing here but the 32-bit address needs local memory.
__global__ void swapNeighbours(unsigned* out, int bytes) {
  auto& words = endOfShared<unsigned[kLanes]>(bytes);
  words[threadIdx.x] = blockIdx.x * kLanes + threadIdx.x;
  __syncthreads();
  unsigned word;
  asm volatile("ld.shared.u32 %0, [%1];" : "=r"(word) : "r"(sharedAddress(words + threadIdx.x) ^ 4) : "memory");
  out[blockIdx.x * kLanes + threadIdx.x] = __shfl_xor_sync(~0U, word, 2);
}

void checkSquare(const half* factor, const Result& result) {
  float sum = 0;
  for (int i = 0; i < kCells; ++i) {
    float want = 0;
    for (int k = 0; k < kSide; ++k)
      want += __half2float(factor[i / kSide * kSide + k]) * __half2float(factor[k * kSide + i % kSide]);
    CHECK(result.square[i] == want);
    sum += want;
  }
  CHECK(result.sum == sum);
  CHECK(result.acquired == __builtin_bit_cast(unsigned, sum));
  for (int lane = 0; lane < kLanes; ++lane) {
    const half* pair = &factor[lane / 4 * kSide + lane % 4 * 2];
    CHECK(result.pairs[lane] == (__half_as_ushort(pair[0]) | unsigned{__half_as_ushort(pair[1])} << 16));
  }
}

int main() {
  std::vector<half> factors(kBlocks * kCells);
  for (size_t i = 0; i < factors.size(); ++i) factors[i] = __int2half_rn(static_cast<int>(i * i % 11) - 4);
  for (const int bytes : {4096, 98304}) {
    auto* results = device_array<Result>(kBlocks);
    OK(cudaFuncSetAttribute(squareMatrices, cudaFuncAttributeMaxDynamicSharedMemorySize, bytes));
    squareMatrices<<<kBlocks, kLanes, bytes>>>(to_device(factors), results, bytes);
    const auto got = to_host(results, kBlocks);
    for (int block = 0; block < kBlocks; ++block) checkSquare(&factors[block * kCells], got[block]);

    auto* out = device_array<unsigned>(kBlocks * kLanes);
    OK(cudaFuncSetAttribute(swapNeighbours, cudaFuncAttributeMaxDynamicSharedMemorySize, bytes));
    swapNeighbours<<<kBlocks, kLanes, bytes>>>(out, bytes);
    const auto swapped = to_host(out, kBlocks * kLanes);
    for (unsigned i = 0; i < swapped.size(); ++i) CHECK(swapped[i] == (i ^ 3));
  }
  return finish();
}
