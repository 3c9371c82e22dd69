// The Mersenne Twister of Matsumoto and Nishimura (1998), cut into subsequences as cuRAND cuts it.
#pragma once

#include <cuda_runtime_api.h>

#include <array>
#include <cstdint>
#include <vector>

namespace cocl::rand::mt19937 {

inline constexpr unsigned kWords = 624, kMiddle = 397, kSubsequences = 8192;

using State = std::array<uint32_t, kWords>;

// Word i + kWords comes from words i, i + 1 and i + kMiddle.
__host__ __device__ inline uint32_t next(uint32_t first, uint32_t second, uint32_t middle) {
  const uint32_t joined = (first & 0x80000000) | (second & 0x7FFFFFFF);
  return middle ^ joined >> 1 ^ (joined % 2 == 1 ? 0x9908B0DF : 0);
}

__host__ __device__ inline uint32_t tempered(uint32_t word) {
  word ^= word >> 11;
  word ^= word << 7 & 0x9D2C5680;
  word ^= word << 15 & 0xEFC60000;
  return word ^ word >> 18;
}

// The first is std::mt19937's state for the seed, and each other is 2^2048 steps after the one before. That is the
// distance in cuRAND's numbers, although its manual says 2^1000.
std::vector<State> subsequenceStarts(uint32_t seed);

}  // namespace cocl::rand::mt19937
