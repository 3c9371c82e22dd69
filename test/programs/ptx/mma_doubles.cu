// sm_90's shapes of mma.sync for doubles, with the layouts that the PTX manual gives.
// flags: -arch=sm_90
#include "check.h"

__host__ __device__ double elementAt(int matrix, int row, int column) {
  return (row * 5 + column * 3 + matrix) % 11 - 4.5;
}

template <int kDepth>
__global__ void multiply(double* product) {
  const int group = threadIdx.x / 4, member = threadIdx.x % 4;
  double a[8], b[4], c[4];
  for (int i = 0; i < 8; ++i) a[i] = elementAt(1, group + i % 2 * 8, member + i / 2 * 4);
  for (int i = 0; i < 4; ++i)
    b[i] = elementAt(2, member + i * 4, group), c[i] = elementAt(3, group + i / 2 * 8, member * 2 + i % 2);
#define MMA(shape, factors)                                                                                           \
  asm("mma.sync.aligned." shape ".row.col.f64.f64.f64.f64 {%0, %1, %2, %3}, " factors ", {%0, %1, %2, %3};"           \
      : "+d"(c[0]), "+d"(c[1]), "+d"(c[2]), "+d"(c[3])                                                                \
      : "d"(a[0]), "d"(a[1]), "d"(a[2]), "d"(a[3]), "d"(a[4]), "d"(a[5]), "d"(a[6]), "d"(a[7]), "d"(b[0]), "d"(b[1]), \
        "d"(b[2]), "d"(b[3]))
#if __CUDA_ARCH__ >= 900
  if constexpr (kDepth == 4) MMA("m16n8k4", "{%4, %5}, {%12}");
  if constexpr (kDepth == 8) MMA("m16n8k8", "{%4, %5, %6, %7}, {%12, %13}");
  if constexpr (kDepth == 16) MMA("m16n8k16", "{%4, %5, %6, %7, %8, %9, %10, %11}, {%12, %13, %14, %15}");
#endif
  for (int i = 0; i < 4; ++i) product[(group + i / 2 * 8) * 8 + member * 2 + i % 2] = c[i];
}

template <int kDepth>
void checkProduct() {
  double* product = device_array<double>(16 * 8);
  multiply<kDepth><<<1, 32>>>(product);
  std::vector<double> want(16 * 8);
  for (int i = 0; i < 16 * 8; ++i) {
    want[i] = elementAt(3, i / 8, i % 8);
    for (int p = 0; p < kDepth; ++p) want[i] += elementAt(1, i / 8, p) * elementAt(2, p, i % 8);
  }
  CHECK(to_host(product, want.size()) == want);
}

int main() {
  checkProduct<4>();
  checkProduct<8>();
  checkProduct<16>();
  return finish();
}
