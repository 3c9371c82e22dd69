// What a target with a matrix unit defines; see translator/matrix/units.cpp for the layouts.
#pragma once

#include "translator/library/sync/sub_group.h"
#include "translator/library/tensor/matrix.h"

namespace cocl::matrix {

// These add the product to the sums, which are floats.
ACROSS_LANES(multiply_halves)(UnitOperands* lanes);
ACROSS_LANES(multiply_bfloat16)(UnitOperands* lanes);

// A built-in whose expression is a vector returns its elements as a struct.
struct FourWords {
  uint32_t s0, s1, s2, s3;
};
struct EightWords {
  uint32_t s0, s1, s2, s3, s4, s5, s6, s7;
};

#define TWO_PARAMETERS uint32_t, uint32_t
#define FOUR_PARAMETERS TWO_PARAMETERS, TWO_PARAMETERS
#define EIGHT_PARAMETERS FOUR_PARAMETERS, FOUR_PARAMETERS
#define TWO_OF(words) (words)[0], (words)[1]
#define FOUR_OF(words) TWO_OF(words), TWO_OF((words) + 2)
#define EIGHT_OF(words) FOUR_OF(words), FOUR_OF((words) + 4)

template <class Words>
INLINE void setWords(uint32_t* words, Words values) {
  __builtin_memcpy(words, &values, sizeof values);
}

}  // namespace cocl::matrix
