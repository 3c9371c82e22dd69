// The direction numbers are from S. Joe and F. Y. Kuo, "Constructing Sobol sequences with better two-dimensional
// projections" (2008). Further dimensions go on through the primitive polynomials, with random starting numbers.
#include "runtime/libraries/rand/directions.h"

#include <curand_philox4x32_x.h>

#include <array>
#include <bit>
#include <boost/random/detail/sobol_table.hpp>
#include <cstdint>

namespace cocl::rand {
namespace {

using Published = boost::random::detail::qrng_tables::sobol;
using Vectors = std::array<uint64_t, 64>;
static_assert(Published::max_dimension >= kPublishedDimensions);

constexpr uint64_t kTopBit = uint64_t{1} << 63;

enum Purpose : unsigned { kStartingNumber, kScramblingMatrix, kScramblingShift };

uint64_t randomBits(Purpose purpose, unsigned dimension, unsigned index) {
  const uint4 bits = curand_Philox4x32_10(make_uint4(index, dimension, purpose, 0), make_uint2(0, 0));
  return uint64_t{bits.x} << 32 | bits.y;
}

// Polynomials over GF(2) have the coefficient of x^k in bit k.
int degreeOf(unsigned polynomial) { return std::bit_width(polynomial) - 1; }

unsigned powerOfX(unsigned exponent, unsigned modulus) {
  const int degree = degreeOf(modulus);
  const auto timesX = [&](unsigned value) { return value << 1 ^ (value >> (degree - 1)) * modulus; };
  unsigned power = 1;
  for (int bit = degreeOf(exponent); bit >= 0; --bit) {
    unsigned square = 0;
    for (int term = degree - 1; term >= 0; --term) square = timesX(square) ^ (power >> term & 1) * power;
    power = exponent >> bit & 1 ? timesX(square) : square;
  }
  return power;
}

bool isPrimitive(unsigned polynomial) {
  const unsigned order = (1u << degreeOf(polynomial)) - 1;
  if (std::popcount(polynomial) % 2 == 0 || powerOfX(order, polynomial) != 1) return false;
  for (unsigned divisor = 3; divisor * divisor <= order; divisor += 2)
    if (order % divisor == 0 && (powerOfX(divisor, polynomial) == 1 || powerOfX(order / divisor, polynomial) == 1))
      return false;
  return true;
}

unsigned nextPrimitive(unsigned polynomial) {
  do polynomial += 2;
  while (!isPrimitive(polynomial));
  return polynomial;
}

// Sobol's recurrence. Dimension 0 has no polynomial, and just reverses bits.
Vectors plainVectors(unsigned dimension, unsigned polynomial) {
  const int degree = dimension == 0 ? 64 : degreeOf(polynomial);
  Vectors vectors{};
  for (int bit = 0; bit < degree; ++bit) {
    uint64_t start = 1;
    if (dimension >= kPublishedDimensions)
      start |= randomBits(kStartingNumber, dimension, bit);
    else if (dimension > 0)
      start = Published::minit(dimension - 1, bit);
    vectors[bit] = start << (63 - bit);
  }
  for (int bit = degree; bit < 64; ++bit) {
    vectors[bit] = vectors[bit - degree] >> degree;
    for (int term = 0; term < degree; ++term) vectors[bit] ^= (polynomial >> term & 1) * vectors[bit - degree + term];
  }
  return vectors;
}

// Matoušek's linear scrambling: each digit flips a random choice of the less significant ones.
void scramble(Vectors& vectors, unsigned dimension) {
  Vectors images{};
  for (int digit = 0; digit < 64; ++digit)
    images[digit] = (randomBits(kScramblingMatrix, dimension, digit) | kTopBit) >> (63 - digit);
  for (uint64_t& vector : vectors) {
    uint64_t image = 0;
    for (; vector != 0; vector &= vector - 1) image ^= images[std::countr_zero(vector)];
    vector = image;
  }
}

template <class Word>
Word highBits(uint64_t bits) {
  return bits >> (64 - kBitsOf<Word>);
}

}  // namespace

template <class Word>
std::vector<Word> directionVectors(unsigned dimensions, bool scrambled) {
  std::vector<Word> all;
  all.reserve(dimensions * kBitsOf<Word>);
  unsigned polynomial = 0;
  for (unsigned dimension = 0; dimension < dimensions; ++dimension) {
    if (dimension >= kPublishedDimensions)
      polynomial = nextPrimitive(polynomial);
    else if (dimension > 0)
      polynomial = Published::polynomial(dimension - 1);
    Vectors vectors = plainVectors(dimension, polynomial);
    if (scrambled) scramble(vectors, dimension);
    for (unsigned bit = 0; bit < kBitsOf<Word>; ++bit) all.push_back(highBits<Word>(vectors[bit]));
  }
  return all;
}

template <class Word>
std::vector<Word> scrambleConstants(unsigned dimensions) {
  std::vector<Word> constants(dimensions);
  for (unsigned dimension = 0; dimension < dimensions; ++dimension)
    constants[dimension] = highBits<Word>(randomBits(kScramblingShift, dimension, 0));
  return constants;
}

template std::vector<unsigned> directionVectors(unsigned, bool);
template std::vector<unsigned long long> directionVectors(unsigned, bool);
template std::vector<unsigned> scrambleConstants(unsigned);
template std::vector<unsigned long long> scrambleConstants(unsigned);

}  // namespace cocl::rand
