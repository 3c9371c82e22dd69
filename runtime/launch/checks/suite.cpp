#include "runtime/launch/checks/suite.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>

#include "runtime/support/process_state.h"

namespace cocl::runtime::checks {
namespace {

constexpr uint32_t kLanes = image::kWarpSize;
constexpr uint32_t kAll = ~0U;

// A warp as one of its threads sees it.
struct Warp {
  explicit Warp(uint32_t thread) : first(thread / kLanes * kLanes), lane(thread % kLanes) {}

  [[nodiscard]] uint32_t at(uint32_t other) const { return inputOf(first + other); }
  template <class Combine>
  [[nodiscard]] uint32_t fold(uint32_t mask, uint32_t start, const Combine& combine) const {
    for (uint32_t other = 0; other < kLanes; ++other) {
      if ((mask >> other & 1) != 0) start = combine(start, other);
    }
    return start;
  }
  [[nodiscard]] uint32_t sum(uint32_t mask) const {
    return fold(mask, 0, [&](uint32_t total, uint32_t other) { return total + at(other); });
  }
  // The lanes whose inputs leave this remainder.
  [[nodiscard]] uint32_t ballot(uint32_t mask, uint32_t divisor = 2, uint32_t remainder = 1) const {
    return fold(mask, 0, [&](uint32_t bits, uint32_t other) {
      return bits | uint32_t{at(other) % divisor == remainder} << other;
    });
  }

  uint32_t first;
  uint32_t lane;
};

uint32_t bitsOf(double value) { return std::bit_cast<uint32_t>(static_cast<float>(value)); }

template <class Wide>
void putWide(Words& words, size_t word, Wide value) {
  std::memcpy(&words[word], &value, sizeof value);
}

uint64_t sumOfInputs(uint32_t threads, uint64_t divisor = UINT64_MAX) {
  uint64_t sum = 0;
  for (uint32_t thread = 0; thread < threads; ++thread) sum += inputOf(thread) % divisor;
  return sum;
}

double rounded(double value, int digits, int leastExponent) {
  const int lastPlace = std::max(value == 0 ? 0 : std::ilogb(value), leastExponent) - digits + 1;
  return std::ldexp(std::nearbyint(std::ldexp(value, -lastPlace)), lastPlace);
}

uint32_t productAt(uint32_t thread, uint32_t row, uint32_t column, uint32_t depth) {
  const uint32_t matrix = thread / kLanes * 2;
  int sum = 1;
  for (uint32_t at = 0; at < depth; ++at) sum += elementOf(matrix, row, at) * elementOf(matrix + 1, at, column);
  return bitsOf(sum);
}

Words wholeWarps(uint32_t thread, uint32_t threads) {
  const Warp warp(thread);
  const uint32_t lane = warp.lane;
  const auto greater = [&](uint32_t most, uint32_t other) { return std::max<int32_t>(most, warp.at(other)); };
  const auto less = [&](uint32_t least, uint32_t other) { return std::min(least, warp.at(other)); };
  return {warp.at((lane * 7 + 3) % kLanes),
          warp.at(lane >= 3 ? lane - 3 : lane),
          warp.at(lane % 16 + 5 < 16 ? lane + 5 : lane),
          warp.at(lane ^ 17),
          warp.at(25),
          warp.sum(kAll),
          warp.ballot(kAll),
          warp.first == 32,
          warp.first != 0,
          warp.sum(kAll),
          warp.fold(kAll, warp.at(0), greater),
          warp.fold(kAll, warp.at(0), less),
          warp.ballot(kAll, 4, warp.at(lane) % 4),
          warp.at(lane ^ 31),
          inputOf(threads - 1 - thread)};
}

Words divergence(uint32_t thread, uint32_t /*threads*/) {
  constexpr uint32_t kThirds = 0x49249249;
  const Warp warp(thread);
  Words words = warp.lane % 3 == 0 ? Words{warp.at(30), warp.ballot(kThirds)} : Words{0, 0, warp.sum(~kThirds)};
  if (warp.lane < 16) words[3] = warp.at(warp.lane ^ 8);
  return words;
}

Words warpsApart(uint32_t thread, uint32_t /*threads*/) {
  const Warp warp(thread);
  return thread / kLanes % 2 == 1 ? Words{warp.at(std::min(warp.lane + 1, kLanes - 1)), warp.ballot(kAll)} : Words{};
}

Words partialWarp(uint32_t thread, uint32_t threads) {
  const Warp warp(thread);
  const uint32_t present = kAll >> (kLanes - std::min(threads - warp.first, kLanes));
  return {warp.at(warp.lane ^ 9), warp.ballot(present), warp.sum(present)};
}

Words smallFloats(uint32_t thread, uint32_t /*threads*/) {
  const auto half = [](double value) { return bitsOf(rounded(value, 11, -14)); };
  const auto brain = [](double value) { return rounded(value, 8, -126); };
  const double x = inputOf(thread) % 2048 / 64.0;
  const uint32_t digits = inputOf(thread) / 2048 % 2048;
  const double y = digits / -128.0;
  const double u = brain(x);
  const double v = brain(y);
  return {half(x + y),       half(y + y), half(x * y), half(y * y), half(x * y + x),          half(y * y + y),
          half(x * 0x1p-20), half(x * y), bitsOf(u),   bitsOf(v),   bitsOf(brain(u * u + u)), bitsOf(brain(v * v + v))};
}

template <class Byte>
uint32_t dotProduct(uint32_t a, uint32_t b, int sum) {
  for (int shift = 0; shift < 32; shift += 8) sum += static_cast<Byte>(a >> shift) * static_cast<Byte>(b >> shift);
  return sum;
}

Words sums(uint32_t thread, uint32_t threads) {
  const uint32_t total = bitsOf(static_cast<double>(sumOfInputs(threads, 1000)));
  const uint32_t input = inputOf(thread);
  return {thread == 0 ? total : 0,
          total,
          dotProduct<uint8_t>(input, inputOf(input), 5),
          dotProduct<int8_t>(input, inputOf(input), -5),
          1,
          bitsOf(5),
          bitsOf(2),
          std::array{0U, 0x7FFFFFFFU, 0x80000000U}[thread % 3],
          thread % 3 == 1 ? UINT32_MAX : 0};
}

Words doubleSums(uint32_t thread, uint32_t threads) {
  Words words{};
  const auto total = static_cast<double>(sumOfInputs(threads));
  if (thread == 0) putWide(words, 0, total);
  putWide(words, 2, total);
  return words;
}

Words wmma(uint32_t thread, uint32_t /*threads*/) {
  Words words{};
  for (uint32_t word = 0; word < kWords; ++word) {
    const uint32_t element = thread % kLanes * 8 + word % 8;
    words[word] = productAt(thread, element / 16, element % 16, 16);
  }
  return words;
}

Words mma(uint32_t thread, uint32_t /*threads*/) {
  Words words{};
  const uint32_t lane = thread % kLanes;
  for (uint32_t word = 0; word < 12; ++word)
    words[word] = productAt(thread, lane / 4 + word % 4 / 2 * 8, lane % 4 * 2 + word % 2, word < 8 ? 16 : 32);
  return words;
}

Words largeBlock(uint32_t thread, uint32_t threads) { return {inputOf(threads - 1 - (thread ^ 1))}; }

Words rounding(uint32_t thread, uint32_t /*threads*/) {
  const auto x = static_cast<float>(inputOf(thread) % 100000 + 1);
  const float third = x / 3;
  return {bitsOf(third), bitsOf(std::sqrt(x)), bitsOf(std::fma(third, third, -x))};
}

Words doubles(uint32_t thread, uint32_t /*threads*/) {
  Words words{};
  const double x = inputOf(thread);
  putWide(words, 0, x * 0.1);
  putWide(words, 2, 1 / (x + 1));
  putWide(words, 4, std::sqrt(x));
  return words;
}

constexpr uint32_t kBlocksThatMeet = 32;

Words acrossBlocks(uint32_t thread, uint32_t threads) {
  if (thread != 0) return {0, 0, inputOf(thread)};
  Words words{0, 0, inputOf(thread), kBlocksThatMeet, static_cast<uint32_t>(sumOfInputs(threads))};
  putWide(words, 0, sumOfInputs(threads));
  return words;
}

Words storedPointers(uint32_t thread, uint32_t /*threads*/) {
  return {inputOf(thread), inputOf(thread), inputOf(thread)};
}

constexpr std::array kSuite{
    Check{"a block of 1,024 threads", Subject::Basics, "large_block", {32, 32, 1}, 1, largeBlock},
    Check{"division, square roots and fma", Subject::Basics, "rounding", {64, 1, 1}, 1, rounding},
    Check{"double", Subject::Basics, "doubles", {64, 1, 1}, 1, doubles},
    Check{"fences and 64-bit atomics", Subject::Basics, "across_blocks", {64, 1, 1}, kBlocksThatMeet, acrossBlocks},
    Check{"stored pointers", Subject::Basics, "stored_pointers", {64, 1, 1}, 1, storedPointers},
    Check{"shuffles, votes and reductions", Subject::Warps, "whole_warps", {128, 1, 1}, 1, wholeWarps},
    Check{"warps in a block of 32 x 8", Subject::Warps, "whole_warps", {32, 8, 1}, 1, wholeWarps},
    Check{"warps in a block of 16 x 16", Subject::Warps, "whole_warps", {16, 16, 1}, 1, wholeWarps},
    Check{"masks and divergence", Subject::Warps, "divergence", {64, 1, 1}, 1, divergence},
    Check{"warps that go different ways", Subject::Warps, "warps_apart", {128, 1, 1}, 1, warpsApart},
    Check{"a partial warp", Subject::Warps, "partial_warp", {48, 1, 1}, 1, partialWarp},
    Check{"half and bfloat16", Subject::Arithmetic, "small_floats", {64, 1, 1}, 1, smallFloats},
    Check{"float atomics, dot products and rsqrt", Subject::Arithmetic, "sums", {64, 1, 1}, 1, sums},
    Check{"double atomics", Subject::DoubleAtomics, "double_sums", {64, 1, 1}, 1, doubleSums},
    Check{"wmma", Subject::Matrices, "wmma", {64, 1, 1}, 1, wmma},
    Check{"mma.sync", Subject::Matrices, "mma", {64, 1, 1}, 1, mma},
};

}  // namespace

std::vector<Words> Check::allExpected() const {
  const DefaultFloatingPoint floatingPoint;
  std::vector<Words> all(threads());
  for (uint32_t thread = 0; thread < threads(); ++thread) all[thread] = expected(thread, threads());
  return all;
}

std::span<const Check> suite() { return kSuite; }

}  // namespace cocl::runtime::checks
