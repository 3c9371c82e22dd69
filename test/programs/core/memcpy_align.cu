// Struct copies, memcpy, memset and overlapping moves touch exactly the bytes asked for, at every
// alignment, between global, shared and private memory.
// oclgrind:
// also with: COCL_SPECIALIZE=always
#include <cstring>
#include "check.h"
using Byte = unsigned char;
constexpr int kThreads = 32, kBytes = 4096;

template <class Word, int N>
struct Blob {
  Word words[N];
};
struct Half {
  unsigned short bits;
  Half() = default;
  __device__ Half(const Half& other) : bits(other.bits) {}
  __device__ Half& operator=(const Half& other) {
    bits = other.bits;
    return *this;
  }
};

template <class T>
__global__ void reverse_items(const T* in, T* out) {
  __shared__ T stage[kThreads];
  T mine = in[threadIdx.x];
  stage[kThreads - 1 - threadIdx.x] = mine;
  __syncthreads();
  out[threadIdx.x] = stage[threadIdx.x];
}

// The arrays start alignof(T) bytes into their allocations, so no wider access is legal.
template <class T>
void check_copy(const std::vector<Byte>& bytes, const Byte* in) {
  Byte* out = device_array<Byte>(kBytes);
  reverse_items<<<1, kThreads>>>((const T*)(in + alignof(T)), (T*)(out + alignof(T)));
  std::vector<Byte> want(kBytes, 0xA5);
  for (int i = 0; i < kThreads; ++i)
    std::memcpy(&want[alignof(T) + i * sizeof(T)], &bytes[alignof(T) + (kThreads - 1 - i) * sizeof(T)], sizeof(T));
  CHECK(to_host(out, kBytes) == want);
}

__global__ void edit_rows(const Byte* in, const int* lengths, Byte* out) {
  __shared__ Byte rows[kThreads][67];
  const int t = threadIdx.x, n = lengths[t];
  Byte local[64];
  memset(local, in[t], sizeof local);
  memcpy(local + t % 5, in + 3 * t, n);
  // Device code has no memmove, but an optimiser may turn each of these loops into a call to it.
  for (int i = n; i > 0; --i) local[i + 2] = local[i - 1];
  for (int i = 0; i < n; ++i) local[i + 1] = local[i + 6];
  memcpy(rows[t], local, sizeof local);
  memset(rows[t] + 41, 0x80 + t, n / 2);
  __syncthreads();
  memcpy(out + 65 * t, rows[t ^ 1], 33 + n);
}

int main() {
  std::vector<Byte> bytes(kBytes);
  for (int i = 0; i < kBytes; ++i) bytes[i] = Byte(i * 131 + i / 7);
  Byte* in = to_device(bytes);
  check_copy<Blob<Byte, 7>>(bytes, in);
  check_copy<Blob<short, 1>>(bytes, in);
  check_copy<Blob<short, 37>>(bytes, in);
  check_copy<Blob<int, 5>>(bytes, in);
  check_copy<Blob<long long, 9>>(bytes, in);
  check_copy<Blob<uint4, 3>>(bytes, in);
  check_copy<Half>(bytes, in);
  check_copy<Blob<Half, 3>>(bytes, in);

  std::vector<int> lengths(kThreads);
  for (int t = 0; t < kThreads; ++t) lengths[t] = t * 11 % 32;  // includes zero
  Byte* out = device_array<Byte>(kBytes);
  edit_rows<<<1, kThreads>>>(in, to_device(lengths), out);
  std::vector<Byte> want(kBytes, 0xA5);
  for (int t = 0; t < kThreads; ++t) {
    std::vector<Byte> row(64, bytes[t]);
    const int n = lengths[t];
    for (int i = 0; i < n; ++i) row[t % 5 + i] = bytes[3 * t + i];
    for (int i = n - 1; i >= 0; --i) row[3 + i] = row[i];
    for (int i = 0; i < n; ++i) row[1 + i] = row[6 + i];
    for (int i = 0; i < n / 2; ++i) row[41 + i] = Byte(0x80 + t);
    std::memcpy(&want[65 * (t ^ 1)], row.data(), 33 + lengths[t ^ 1]);
  }
  CHECK(to_host(out, kBytes) == want);
  return finish();
}
