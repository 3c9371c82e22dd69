// One dimension of a Sobol sequence, in Gray code order: i is the index of the next point x, and c is point 0.
#pragma once

#include "../../curand_globals.h"

namespace __cocl {
namespace random {

// The sum of the direction vectors by which the points of two indices differ.
template <class Word>
__COCL_RANDOM Word sobolDifference(const Word* directions, Word from, Word to) {
  const Word changed = from ^ to;
  Word sum = 0;
  for (Word bits = changed ^ (changed >> 1); bits != 0; bits &= bits - 1)
    sum ^= directions[sizeof(Word) == 4 ? __builtin_ctz(unsigned(bits)) : __builtin_ctzll(bits)];
  return sum;
}

// Returns the point that it leaves.
template <class State, class Word>
__COCL_RANDOM Word skipSobol(State* state, Word count) {
  const Word point = state->x, from = state->i;
  state->i = from + count;
  state->x = point ^ sobolDifference<Word>(state->direction_vectors, from, from + count);
  return point;
}

template <class State, class Word>
__COCL_RANDOM void startSobol(const Word* directions, Word scramble, Word offset, State* state) {
  for (unsigned bit = 0; bit < 8 * sizeof(Word); ++bit) state->direction_vectors[bit] = directions[bit];
  state->i = 0;
  state->x = state->c = scramble;
  skipSobol(state, offset);
}

}  // namespace random
}  // namespace __cocl

#define __COCL_SOBOL_STATE(State, Word)                                                               \
  typedef struct State {                                                                              \
    Word i, x, c;                                                                                     \
    Word direction_vectors[8 * sizeof(Word)];                                                         \
  } State##_t;                                                                                        \
  __COCL_RANDOM void skipahead(Word count, State* state) { __cocl::random::skipSobol(state, count); } \
  __COCL_RANDOM Word curand(State* state) { return __cocl::random::skipSobol<State, Word>(state, 1); }

#define __COCL_SOBOL(bits, Word)                                                                       \
  __COCL_SOBOL_STATE(curandStateSobol##bits, Word)                                                     \
  __COCL_SOBOL_STATE(curandStateScrambledSobol##bits, Word)                                            \
  __COCL_RANDOM void curand_init(const Word* directions, Word offset, curandStateSobol##bits* state) { \
    __cocl::random::startSobol<curandStateSobol##bits, Word>(directions, 0, offset, state);            \
  }                                                                                                    \
  __COCL_RANDOM void curand_init(const Word* directions, Word scramble, Word offset,                   \
                                 curandStateScrambledSobol##bits* state) {                             \
    __cocl::random::startSobol(directions, scramble, offset, state);                                   \
  }

__COCL_SOBOL(32, unsigned int)
__COCL_SOBOL(64, unsigned long long)
#undef __COCL_SOBOL
#undef __COCL_SOBOL_STATE
