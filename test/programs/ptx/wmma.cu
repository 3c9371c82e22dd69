// nvcuda::wmma: every element type and shape, both layouts, and padded strides.
#include <mma.h>

#include <type_traits>

#include "check.h"
#include "matrices.h"

using namespace nvcuda::wmma;
using Row = row_major;
using Column = col_major;
using Tf32 = precision::tf32;
namespace subbyte = experimental::precision;

constexpr int kStrideBits = 1280;  // more than any line, and a multiple of 32 bytes

// The element types of A and B, C and D; their formats; the shape; the layouts of A and B.
#define PRODUCTS(X)                                                         \
  X(half, float, float, F16, F32, F32, 16, 16, 16, Row, Column)             \
  X(half, half, half, F16, F16, F16, 32, 8, 16, Column, Row)                \
  X(half, half, float, F16, F16, F32, 8, 32, 16, Row, Row)                  \
  X(__nv_bfloat16, float, float, Bf16, F32, F32, 8, 32, 16, Column, Column) \
  X(Tf32, float, float, F32, F32, F32, 16, 16, 8, Column, Row)              \
  X(signed char, int, int, S8, S32, S32, 16, 16, 16, Row, Row)              \
  X(unsigned char, int, int, U8, S32, S32, 32, 8, 16, Column, Column)       \
  X(double, double, double, F64, F64, F64, 8, 8, 4, Row, Column)            \
  X(subbyte::s4, int, int, S4, S32, S32, 8, 8, 32, Row, Column)             \
  X(subbyte::b1, int, int, B1, S32, S32, 8, 8, 128, Row, Column)

__host__ __device__ constexpr int strideOf(Format format) { return kStrideBits / bitsOf(format); }

// C is row-major, and D column-major.
template <class T, class C, class D, int kM, int kN, int kK, class ALayout, class BLayout>
__device__ void multiply(const void* a, const void* b, const void* c, void* d, int factorStride) {
  using Stored = typename fragment<matrix_a, kM, kN, kK, T, ALayout>::storage_element_type;
  fragment<matrix_a, kM, kN, kK, T, ALayout> left;
  fragment<matrix_b, kM, kN, kK, T, BLayout> right;
  fragment<accumulator, kM, kN, kK, C> addend;
  fragment<accumulator, kM, kN, kK, D> result;
  load_matrix_sync(left, static_cast<const Stored*>(a), factorStride);
  load_matrix_sync(right, static_cast<const Stored*>(b), factorStride);
  load_matrix_sync(addend, static_cast<const C*>(c), kStrideBits / 8 / sizeof(C), mem_row_major);
  if constexpr (std::is_same_v<T, Tf32>) {
    for (int i = 0; i < left.num_elements; ++i) left.x[i] = __float_to_tf32(left.x[i]);
  }
  if constexpr (std::is_same_v<T, subbyte::b1>) {
    bmma_sync(result, left, right, addend);
  } else {
    mma_sync(result, left, right, addend);
  }
  store_matrix_sync(static_cast<D*>(d), result, kStrideBits / 8 / sizeof(D), mem_col_major);
}

__global__ void products(int which, const void* a, const void* b, const void* c, void* d) {
#define RUN(T, C, D, format, cFormat, dFormat, m, n, k, ALayout, BLayout) \
  if (which-- == 0) return multiply<T, C, D, m, n, k, ALayout, BLayout>(a, b, c, d, strideOf(Format::format));
  PRODUCTS(RUN)
}

template <class ValueAt>
Packed layOut(Format format, int rows, int columns, bool rowMajor, ValueAt valueAt) {
  Packed packed;
  for (int row = 0; row < rows; ++row) {
    for (int column = 0; column < columns; ++column) {
      packed.set(format, rowMajor ? row * strideOf(format) + column : column * strideOf(format) + row,
                 valueAt(row, column));
    }
  }
  return packed;
}

void checkProduct(int which, const Product& p, bool aRowMajor, bool bRowMajor) {
  const auto input = [](Format format, int seed, int rows, int columns, bool rowMajor) {
    const auto valueAt = [&](int row, int column) { return elementAt(format, seed, row, column); };
    return to_device(layOut(format, rows, columns, rowMajor, valueAt).words);
  };
  const Packed want = layOut(p.d, p.m, p.n, false, [&](int row, int column) { return p.resultAt(row, column); });
  uint64_t* d = to_device(Packed().words);
  products<<<1, 32>>>(which, input(p.a, 1, p.m, p.k, aRowMajor), input(p.b, 2, p.k, p.n, bRowMajor),
                      input(p.c, 3, p.m, p.n, true), d);
  const bool right = to_host(d, want.words.size()) == want.words;
  if (!right) std::printf("product %d is wrong\n", which);
  CHECK(right);
}

// Programs that reach into an accumulator count on sm_80's layout.
__global__ void numberElements(float* out) {
  __shared__ __align__(32) float tile[16 * 16];
  fragment<accumulator, 16, 16, 16, float> numbered;
  fill_fragment(numbered, 0.5f);
  for (int i = 0; i < numbered.num_elements; ++i) numbered.x[i] += threadIdx.x * 8 + i;
  store_matrix_sync(tile, numbered, 16, mem_row_major);
  __syncwarp();
  for (int i = threadIdx.x; i < 16 * 16; i += 32) out[i] = tile[i];
}

static_assert(fragment<matrix_a, 16, 16, 16, half, Row>::num_elements == 16);
static_assert(fragment<matrix_b, 32, 8, 16, __nv_bfloat16, Row>::num_elements == 4);
static_assert(fragment<matrix_a, 8, 8, 32, subbyte::u4, Row>::num_elements == 8);
static_assert(fragment<matrix_a, 8, 8, 32, subbyte::u4, Row>::num_storage_elements == 1);

int main() {
  int which = 0;
#define CHECK_PRODUCT(T, C, D, format, c, d, m, n, k, ALayout, BLayout)                                                \
  checkProduct(which++, {Format::format, Format::format, Format::c, Format::d, m, n, k, Format::format == Format::B1}, \
               std::is_same_v<ALayout, Row>, std::is_same_v<BLayout, Row>);
  PRODUCTS(CHECK_PRODUCT)

  float* deviceTile = device_array<float>(16 * 16);
  numberElements<<<1, 32>>>(deviceTile);
  const auto tile = to_host(deviceTile, 16 * 16);
  for (int row = 0; row < 16; ++row) {
    for (int column = 0; column < 16; ++column) {
      const int lane = row % 8 * 4 + column % 8 / 2, index = column / 8 * 4 + row / 8 * 2 + column % 2;
      CHECK(tile[row * 16 + column] == lane * 8 + index + 0.5f);
    }
  }
  return finish();
}
