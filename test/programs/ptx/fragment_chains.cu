// Fragments that pass from one matrix operation to the next, round loops and through the program's own arithmetic. Each
// warp has matrices of its own. A thread gives the number of wrong results that it finds.
#include <mma.h>

#include <type_traits>

#include "check.h"

using namespace nvcuda::wmma;

constexpr int kWarps = 2, kThreads = 32 * kWarps, kSteps = 2;

__device__ int elementAt(int matrix, int row, int column) {
  return static_cast<int>((((threadIdx.x / 32 * 8 + matrix) * 64 + row) * 64 + column) * 2654435761U >> 29) - 3;
}

__device__ int productAt(int row, int column) {
  int sum = 0;
  for (int k = 0; k < 16 * kSteps; ++k) sum += elementAt(0, row, k) * elementAt(1, k, column);
  return sum;
}

template <class T, int kRows, int kColumns, class Layout>
struct alignas(32) Matrix {
  static constexpr bool kByRows = std::is_same_v<Layout, row_major>;
  static constexpr int kStride = kByRows ? kColumns : kRows;
  T elements[kRows * kColumns];

  __device__ T* at(int row, int column) { return &elements[kByRows ? row * kStride + column : column * kStride + row]; }
  __device__ void fill(int matrix) {
    for (int i = threadIdx.x % 32; i < kRows * kColumns; i += 32)
      *at(i / kColumns, i % kColumns) = static_cast<float>(elementAt(matrix, i / kColumns, i % kColumns));
    __syncwarp();
  }
};

// D = 2 * (3 * C + A * B). `steps` is an argument, so that the loop stays one.
template <class T, class Sum, int kM, int kN, class ALayout, class BLayout>
__device__ void scaledProduct(unsigned* wrong, int steps) {
  struct Operands {
    Matrix<T, kM, 16 * kSteps, ALayout> a;
    Matrix<T, 16 * kSteps, kN, BLayout> b;
    Matrix<Sum, kM, kN, row_major> c;
    Matrix<Sum, kM, kN, col_major> d;
  };
  __shared__ Operands all[kWarps];
  Operands& own = all[threadIdx.x / 32];
  own.a.fill(0);
  own.b.fill(1);
  own.c.fill(2);
  fragment<accumulator, kM, kN, 16, Sum> sums;
  load_matrix_sync(sums, own.c.elements, kN, mem_row_major);
  for (Sum& sum : sums.x) sum = 3 * static_cast<float>(sum);
  for (int step = 0; step < steps; ++step) {
    fragment<matrix_a, kM, kN, 16, T, ALayout> left;
    fragment<matrix_b, kM, kN, 16, T, BLayout> right;
    load_matrix_sync(left, own.a.at(0, 16 * step), own.a.kStride);
    load_matrix_sync(right, own.b.at(16 * step, 0), own.b.kStride);
    mma_sync(sums, left, right, sums);
  }
  for (Sum& sum : sums.x) sum = 2 * static_cast<float>(sum);
  store_matrix_sync(own.d.elements, sums, kM, mem_col_major);
  wrong[threadIdx.x] = 0;
  for (int i = threadIdx.x % 32; i < kM * kN; i += 32)
    wrong[threadIdx.x] += static_cast<float>(*own.d.at(i / kN, i % kN)) !=
                          2 * (3 * elementAt(2, i / kN, i % kN) + productAt(i / kN, i % kN));
}

__global__ void square(unsigned* wrong, int steps) {
  scaledProduct<half, float, 16, 16, row_major, col_major>(wrong, steps);
}
__global__ void tallOfBfloat16(unsigned* wrong, int steps) {
  scaledProduct<__nv_bfloat16, float, 32, 8, col_major, row_major>(wrong, steps);
}
__global__ void wideOfHalves(unsigned* wrong, int steps) {
  scaledProduct<half, half, 8, 32, row_major, row_major>(wrong, steps);
}

// Programs rely on which elements a lane has. Here some lanes also go another way, and replace theirs.
__global__ void changedByLane(unsigned* wrong, int steps) {
  __shared__ Matrix<half, 16, 16 * kSteps, row_major> a[kWarps];
  __shared__ Matrix<half, 16 * kSteps, 16, col_major> b[kWarps];
  const int warp = threadIdx.x / 32, group = threadIdx.x % 32 / 4, member = threadIdx.x % 4;
  a[warp].fill(0);
  b[warp].fill(1);
  fragment<accumulator, 16, 16, 16, float> sums;
  fill_fragment(sums, 1);
  for (int step = 0; step < steps; ++step) {
    fragment<matrix_a, 16, 16, 16, half, row_major> left;
    fragment<matrix_b, 16, 16, 16, half, col_major> right;
    load_matrix_sync(left, a[warp].at(0, 16 * step), a[warp].kStride);
    load_matrix_sync(right, b[warp].at(16 * step, 0), b[warp].kStride);
    for (half& element : left.x) element = -element;
    mma_sync(sums, left, right, sums);
    if (group == steps) {
      wrong[threadIdx.x] = 0;
      fill_fragment(sums, 0);
    }
  }
  wrong[threadIdx.x] = 0;
  for (int i = 0; i < sums.num_elements; ++i)
    wrong[threadIdx.x] +=
        sums.x[i] != (group == steps ? 0 : 1 - productAt(group + i / 2 % 2 * 8, 2 * member + i % 2 + i / 4 * 8));
}

__device__ unsigned pairOf(int low, int high) {
  return __half_as_ushort(static_cast<float>(low)) | __half_as_ushort(static_cast<float>(high)) << 16;
}

// With kOneWarpOnly, a sub-group that holds two warps has half its lanes elsewhere.
template <bool kOneWarpOnly>
__device__ void productInRegisters(unsigned* wrong, int steps) {
  const int group = threadIdx.x % 32 / 4, member = threadIdx.x % 4;
  wrong[threadIdx.x] = 0;
  if (kOneWarpOnly && threadIdx.x < 32) return;
  float sums[4] = {};
  for (int step = 0; step < steps; ++step) {
    const int k = 16 * step + 2 * member;
    const auto ofA = [&](int down, int on) {
      return pairOf(elementAt(0, group + down, k + on), elementAt(0, group + down, k + on + 1));
    };
    const auto ofB = [&](int on) { return pairOf(elementAt(1, k + on, group), elementAt(1, k + on + 1, group)); };
    asm("mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 {%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, "
        "%3};"
        : "+f"(sums[0]), "+f"(sums[1]), "+f"(sums[2]), "+f"(sums[3])
        : "r"(ofA(0, 0)), "r"(ofA(8, 0)), "r"(ofA(0, 8)), "r"(ofA(8, 8)), "r"(ofB(0)), "r"(ofB(8)));
  }
  for (int i = 0; i < 4; ++i) wrong[threadIdx.x] += sums[i] != productAt(group + i / 2 * 8, 2 * member + i % 2);
}

__global__ void inRegisters(unsigned* wrong, int steps) { productInRegisters<false>(wrong, steps); }
__global__ void inOneWarp(unsigned* wrong, int steps) { productInRegisters<true>(wrong, steps); }

int main() {
  for (auto kernel : {square, tallOfBfloat16, wideOfHalves, changedByLane, inRegisters, inOneWarp}) {
    unsigned* wrong = device_array<unsigned>(kThreads);
    kernel<<<1, kThreads>>>(wrong, kSteps);
    CHECK(to_host(wrong, kThreads) == std::vector<unsigned>(kThreads));
  }
  return finish();
}
