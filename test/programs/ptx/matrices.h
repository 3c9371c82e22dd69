// Small matrices of any tensor-core element type, whose products are exact in every one of them.
#pragma once

#include <cuda_bf16.h>
#include <cuda_fp16.h>

#include <cstdint>
#include <cstring>
#include <vector>

enum class Format { B1, U4, S4, U8, S8, S32, F16, Bf16, F32, F64 };

__host__ __device__ constexpr int bitsOf(Format format) {
  constexpr int kBits[] = {1, 4, 4, 8, 8, 32, 16, 16, 32, 64};
  return kBits[static_cast<int>(format)];
}

inline int elementAt(Format format, int seed, int row, int column) {
  const unsigned bits = (row * 1000003U + column * 7919U + seed) * 2654435761U >> 20;
  if (bitsOf(format) > 8) return static_cast<int>(bits % 13) - 6;
  const int range = 1 << bitsOf(format);
  return static_cast<int>(bits % range) - (format == Format::S4 || format == Format::S8 ? range / 2 : 0);
}

template <class T>
uint64_t patternOf(T value) {
  uint64_t bits = 0;
  std::memcpy(&bits, &value, sizeof value);
  return bits;
}

inline uint64_t encode(Format format, int value) {
  switch (format) {
    case Format::F16: return patternOf(__float2half(value));
    case Format::Bf16: return patternOf(__float2bfloat16(value));
    case Format::F32: return patternOf<float>(value);
    case Format::F64: return patternOf<double>(value);
    default: return value & ((uint64_t{1} << bitsOf(format)) - 1);
  }
}

// Elements packed from the low bits up, which start as zero.
struct Packed {
  std::vector<uint64_t> words = std::vector<uint64_t>(1024);

  void set(Format format, int index, int value) {
    words[index * bitsOf(format) / 64] |= encode(format, value) << index * bitsOf(format) % 64;
  }
};

struct Product {
  Format a, b, c, d;
  int m, n, k;
  bool exclusiveOr = false;

  int resultAt(int row, int column) const {
    int sum = elementAt(c, 3, row, column);
    for (int i = 0; i < k; ++i) {
      const int x = elementAt(a, 1, row, i), y = elementAt(b, 2, i, column);
      sum += exclusiveOr ? x ^ y : x * y;
    }
    return sum;
  }
};
