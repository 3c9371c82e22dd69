// The constants of Sobol sequences, for Words of 32 and 64 bits. The narrow ones are the high halves of the wide ones.
#pragma once

#include <vector>

namespace cocl::rand {

constexpr unsigned kMostDimensions = 20000;
// How many of Joe and Kuo's dimensions Boost holds.
constexpr unsigned kPublishedDimensions = 3667;

template <class Word>
constexpr unsigned kBitsOf = 8 * sizeof(Word);

// A vector for each bit of each dimension.
template <class Word>
std::vector<Word> directionVectors(unsigned dimensions, bool scrambled);

// The first point of the scrambled sequence.
template <class Word>
std::vector<Word> scrambleConstants(unsigned dimensions);

}  // namespace cocl::rand
