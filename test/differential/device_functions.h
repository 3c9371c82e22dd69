// Operations that are defined for all operands, and the run of a generated function on the device and on the host.
#pragma once

#include <algorithm>
#include <cstdint>
#include <cstring>

#include "check.h"

#define BOTH __host__ __device__ inline

using i8 = int8_t;
using i16 = int16_t;
using i32 = int32_t;
using i64 = int64_t;
using i128 = __int128;
using u8 = uint8_t;
using u16 = uint16_t;
using u32 = uint32_t;
using u64 = uint64_t;
using u128 = unsigned __int128;

constexpr int kThreads = 32, kBytes = 64;

template <class T>
constexpr int kBitsOf = 8 * sizeof(T);

// Sixty-four bytes, which may be used as any type.
union alignas(16) Memory {
  u8 bytes[kBytes];
  u16 halves[kBytes / 2];
  i32 words[kBytes / 4];
  u64 wides[kBytes / 8];
};

template <class T>
BOTH T& at(u8* memory, u64 index) {
  return reinterpret_cast<T*>(memory)[index % (kBytes / sizeof(T))];
}

template <class T>
BOTH T at(const u8* memory, u64 index) {
  return at<T>(const_cast<u8*>(memory), index);
}

template <class T>
BOTH T unaligned(const u8* memory, u64 offset) {
  T value;
  memcpy(&value, memory + offset % (kBytes - sizeof(T)), sizeof(T));
  return value;
}

template <class T>
BOTH T quotient(T a, T b) {
  return b == 0 || b == T(-1) ? a : T(a / b);
}

template <class T>
BOTH T modulo(T a, T b) {
  return b == 0 || b == T(-1) ? b : T(a % b);
}

// Signed arithmetic is undefined where it overflows, so the optimiser marks these as free of it.
template <class T>
BOTH T checkedSum(T a, T b) {
  T sum;
  return __builtin_add_overflow(a, b, &sum) ? T(sum ^ a) : T(a + b);
}

template <class T>
BOTH T checkedProduct(T a, T b) {
  T product;
  return __builtin_mul_overflow(a, b, &product) ? T(~product) : T(a * b);
}

template <class T>
BOTH T least(T a, T b) {
  return b < a ? b : a;
}

template <class T>
BOTH T clampedDifference(T a, T b) {
  return a > b ? T(u128(a) - u128(b)) : T(0);
}

template <class T>
BOTH T rotate(T a, u32 count) {
  return T(a << count % kBitsOf<T> | a >> -count % kBitsOf<T>);
}

// Which NaN an operation gives is not defined.
template <class T>
BOTH T number(T value) {
  return value == value ? value : T(1.5);
}

template <class To, class From>
BOTH To truncated(From value) {
  const From limit = From(u128(1) << (kBitsOf<To> - 2));
  return value < limit && value > (To(-1) < 0 ? -limit : From(-1)) ? To(value) : To(7);
}

template <class To, class From>
BOTH To bitsAs(From value) {
  union {
    From from;
    To to;
  } both{value};
  return both.to;
}

BOTH u64 mix(u64 hash, u128 value) {
  hash = (hash ^ u64(value) ^ u64(value >> 64) * 3) * 0x9E3779B97F4A7C15;
  return hash ^ hash >> 29;
}

BOTH u64 mix(u64 hash, const Memory& memory) {
  for (const u64 wide : memory.wides) hash = mix(hash, wide);
  return hash;
}

// What a thread owns in global memory, and again in shared memory.
template <class Record>
struct Own {
  Memory memory;
  Record records[2];
  u8* pointer;
};

template <class Record>
using Function = u64 (*)(Own<Record>& global, Own<Record>& shared, const u8* constant);

__constant__ Memory constants;

template <class Record, Function<Record> function>
__global__ void run(Own<Record>* own, u64* results) {
  __shared__ Own<Record> shared[kThreads];
  const unsigned t = threadIdx.x;
  shared[t] = own[kThreads + t];
  results[t] = function(own[t], shared[t], constants.bytes);
}

inline Memory awkwardBytes(u64 seed) {
  Memory memory{};
  for (u16& half : memory.halves) {
    seed = mix(seed, 1);
    const u16 choices[] = {0,      0xFFFF,          0x8000,          u16(seed >> 8 & 7),
                           0x4010, u16(seed >> 16), u16(seed >> 16), u16(seed >> 16)};
    half = choices[seed % 8];
  }
  return memory;
}

template <class Record, Function<Record> function>
void compare(const char* name) {
  std::vector<Own<Record>> own(2 * kThreads);
  for (size_t i = 0; i < own.size(); ++i) own[i].memory = awkwardBytes(i);
  const Memory hostConstants = awkwardBytes(own.size());
  OK(cudaMemcpyToSymbol(constants, &hostConstants, sizeof hostConstants));
  OK(cudaDeviceSetLimit(cudaLimitStackSize, 4096));  // some recursive functions need more than the default
  u64* results = device_array<u64>(kThreads);
  run<Record, function><<<1, kThreads>>>(to_device(own), results);
  const std::vector<u64> got = to_host(results, kThreads);
  int wrong = 0;
  for (int t = 0; t < kThreads; ++t) wrong += got[t] != function(own[t], own[kThreads + t], hostConstants.bytes);
  if (wrong > 0) std::printf("%s: %d threads differ\n", name, wrong);
  CHECK(wrong == 0);
}
