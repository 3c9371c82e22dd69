// Static shared arrays are per block and per template instance; every extern shared array names the
// same dynamically sized storage, which does not overlap the static arrays.
// oclgrind:
// also with: COCL_PROFILE=portable COCL_SPECIALIZE=always
#include "check.h"
constexpr int kTile = 16, kRows = 37, kCols = 50;

template <class T>
__global__ void transpose(const T* in, T* out, int rows, int cols) {
  __shared__ T tile[kTile][kTile + 1];
  int r = blockIdx.y * kTile + threadIdx.y, c = blockIdx.x * kTile + threadIdx.x;
  if (r < rows && c < cols) tile[threadIdx.y][threadIdx.x] = in[r * cols + c];
  __syncthreads();
  r = blockIdx.y * kTile + threadIdx.x, c = blockIdx.x * kTile + threadIdx.y;
  if (r < rows && c < cols) out[c * rows + r] = tile[threadIdx.x][threadIdx.y];
}
template <class T>
void check_transpose() {
  std::vector<T> in(kRows * kCols);
  for (size_t i = 0; i < in.size(); ++i) in[i] = T(i % 127);
  T* out = device_array<T>(in.size());
  transpose<<<dim3(4, 3), dim3(kTile, kTile)>>>(to_device(in), out, kRows, kCols);
  const auto got = to_host(out, in.size());
  for (int i = 0; i < kRows * kCols; ++i) CHECK(got[i % kCols * kRows + i / kCols] == in[i]);
}

__device__ __noinline__ unsigned dynamic_byte(int i) {
  extern __shared__ unsigned char as_bytes[];
  return as_bytes[i];
}
__global__ void carve(const unsigned* in, double* out) {
  extern __shared__ __align__(16) unsigned as_words[];
  __shared__ char odd_sized[3];
  const int t = threadIdx.x, n = blockDim.x, mirror = n - 1 - t;
  double* doubles = reinterpret_cast<double*>(as_words + n);
  short* shorts = reinterpret_cast<short*>(doubles + n);
  if (t < 3) odd_sized[t] = char(t + blockIdx.x);
  as_words[t] = in[t];
  doubles[t] = in[t] * 0.5;
  shorts[t] = short(-t);
  __syncthreads();
  out[blockIdx.x * n + t] = dynamic_byte(4 * mirror + t % 4) + doubles[mirror] + shorts[mirror] + odd_sized[t % 3];
}

// Tiled kernels swizzle an address with an exclusive or, which counts on the declared alignment.
__global__ void swizzle(unsigned* out) {
  extern __shared__ __align__(128) unsigned row[];
  __shared__ unsigned offset;
  if (threadIdx.x == 0) offset = 100;
  row[threadIdx.x] = threadIdx.x;
  __syncthreads();
  const unsigned address = __cvta_generic_to_shared(&row[threadIdx.x]);
  out[threadIdx.x] = offset + *static_cast<unsigned*>(__cvta_shared_to_generic(address ^ 64));
  out[32 + threadIdx.x] = *reinterpret_cast<unsigned*>(reinterpret_cast<size_t>(&row[threadIdx.x]) ^ 96);
}
void check_swizzle() {
  unsigned* out = device_array<unsigned>(64);
  swizzle<<<1, 32, 128>>>(out);
  const auto got = to_host(out, 64);
  for (unsigned t = 0; t < 32; ++t) CHECK(got[t] == 100 + (t ^ 16) && got[32 + t] == (t ^ 24));
}

int main() {
  check_swizzle();
  check_transpose<char>();
  check_transpose<float>();
  check_transpose<double>();
  for (int n : {10, 200}) {  // the same kernel with two dynamic sizes
    std::vector<unsigned> in(n);
    for (int i = 0; i < n; ++i) in[i] = 2654435761u * (i + 1);
    double* out = device_array<double>(3 * n);
    carve<<<3, n, n * 14>>>(to_device(in), out);
    const auto got = to_host(out, 3 * n);
    for (int i = 0; i < 3 * n; ++i) {
      const int t = i % n, m = n - 1 - t;
      CHECK(got[i] == (in[m] >> 8 * (t % 4) & 255) + in[m] * 0.5 - m + t % 3 + i / n);
    }
  }
  return finish();
}
