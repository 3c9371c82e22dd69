// Jumps with polynomials, as derive_jumps.py explains. These take a moment to compute, so they are not stored.
#include "runtime/libraries/rand/mt19937.h"

#include <algorithm>
#include <bit>
#include <bitset>
#include <future>
#include <random>
#include <thread>

namespace cocl::rand::mt19937 {
namespace {

constexpr size_t kDegree = 19937;
constexpr size_t kLimbBits = 64, kLimbs = kDegree / kLimbBits + 1;

// Over GF(2). Bit k is the coefficient of x^k.
using Polynomial = std::array<uint64_t, kLimbs>;

// The exponents of the characteristic polynomial below its degree, by Berlekamp and Massey's algorithm.
std::vector<size_t> characteristicTerms() {
  std::mt19937 generator;  // NOLINT(bugprone-random-generator-seed,cert-msc32-c,cert-msc51-cpp)
  std::bitset<kDegree + 1> latest, recurrence(1), correction(1);
  size_t length = 0;
  for (size_t step = 0; step < 2 * kDegree; ++step) {
    (latest <<= 1).set(0, generator() % 2 == 1);
    correction <<= 1;
    if ((latest & recurrence).count() % 2 == 0) continue;
    const auto failed = recurrence;
    recurrence ^= correction;
    if (2 * length > step) continue;
    length = step + 1 - length;
    correction = failed;
  }
  std::vector<size_t> terms;
  for (size_t lag = 1; lag <= kDegree; ++lag)
    if (recurrence[lag]) terms.push_back(kDegree - lag);
  return terms;
}

// The second term is 623 below the first, so a whole limb can be reduced at once.
Polynomial squared(const Polynomial& polynomial, const std::vector<size_t>& terms) {
  std::array<uint64_t, 2 * kLimbs> square{};
  for (size_t k = 0; k < kLimbs * kLimbBits; ++k)
    square[2 * k / kLimbBits] |= (polynomial[k / kLimbBits] >> k % kLimbBits & 1) << 2 * k % kLimbBits;
  for (size_t limb = square.size() - 1; limb >= kLimbs; --limb) {
    for (const size_t term : terms) {
      const size_t place = limb * kLimbBits - kDegree + term, shift = place % kLimbBits;
      square[place / kLimbBits] ^= square[limb] << shift;
      if (shift > 0) square[place / kLimbBits + 1] ^= square[limb] >> (kLimbBits - shift);
    }
  }
  Polynomial remainder;
  std::copy_n(square.begin(), kLimbs, remainder.begin());
  return remainder;
}

// Threads share the subsequences in groups of 2^kGroupExponent.
constexpr int kSubsequenceExponent = 2048, kGroupExponent = 7;

struct Jumps {
  Jumps() {
    const std::vector<size_t> terms = characteristicTerms();
    for (int i = 0; i < kSubsequenceExponent; ++i) subsequence = squared(subsequence, terms);
    group = subsequence;
    for (int i = 0; i < kGroupExponent; ++i) group = squared(group, terms);
  }

  Polynomial subsequence{0b10}, group{};
};

// Horner's rule, eight coefficients at a time.
class Jumper {
 public:
  State operator()(const State& state, const Polynomial& jump) {
    std::ranges::copy(state, words_.begin());
    step(words_.data());
    for (size_t digit = 1; digit < sums_.size(); ++digit) {
      sums_[digit] = sums_[digit & (digit - 1)];
      add(&words_[std::countr_zero(digit)], sums_[digit].data());
    }

    uint32_t* total = words_.data();
    std::fill_n(total, kWords, 0);
    for (size_t k = kLimbs * kLimbBits; k > 0;) {
      k -= kDigitBits;
      total = step(total);
      add(sums_[(jump[k / kLimbBits] >> k % kLimbBits) % sums_.size()].data(), total);
    }
    State result;
    std::copy_n(total, kWords, result.begin());
    return result;
  }

 private:
  static constexpr size_t kDigitBits = 8;

  static uint32_t* step(uint32_t* words) {
    for (size_t i = 0; i < kDigitBits; ++i) words[i + kWords] = next(words[i], words[i + 1], words[i + kMiddle]);
    return words + kDigitBits;
  }
  static void add(const uint32_t* __restrict state, uint32_t* __restrict total) {
    for (size_t i = 0; i < kWords; ++i) total[i] ^= state[i];
  }

  std::vector<State> sums_ = std::vector<State>(1 << kDigitBits);
  std::vector<uint32_t> words_ = std::vector<uint32_t>(kWords + kLimbs * kLimbBits);
};

}  // namespace

std::vector<State> subsequenceStarts(uint32_t seed) {
  constexpr size_t kGroup = 1 << kGroupExponent;
  static const Jumps jumps;
  std::vector<State> states(kSubsequences);
  State& first = states[0];
  first[0] = seed;
  for (uint32_t i = 1; i < kWords; ++i) first[i] = 1812433253 * (first[i - 1] ^ first[i - 1] >> 30) + i;

  Jumper jumper;
  for (size_t i = kGroup; i < kSubsequences; i += kGroup) states[i] = jumper(states[i - kGroup], jumps.group);
  const size_t threads = std::clamp<size_t>(std::thread::hardware_concurrency(), 1, kSubsequences / kGroup);
  std::vector<std::future<void>> workers;
  workers.reserve(threads);
  for (size_t thread = 0; thread < threads; ++thread) {
    workers.push_back(std::async([&, thread] {
      Jumper own;
      for (size_t group = thread * kGroup; group < kSubsequences; group += threads * kGroup)
        for (size_t i = group + 1; i < group + kGroup; ++i) states[i] = own(states[i - 1], jumps.subsequence);
    }));
  }
  for (std::future<void>& worker : workers) worker.get();
  return states;
}

}  // namespace cocl::rand::mt19937
