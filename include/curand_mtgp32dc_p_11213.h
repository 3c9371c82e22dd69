// The parameter sets that programs pass to the functions of curand_mtgp32_host.h.
#ifndef CURAND_MTGP32DC_P_11213_H
#define CURAND_MTGP32DC_P_11213_H

#include "curand_mtgp32.h"

// A table has the sums of all choices among a matrix's four rows. That for floats also sets their exponent.
#define COCL_SUMS_OF_2(sum, a, b) (sum), (sum) ^ (a), (sum) ^ (b), (sum) ^ (a) ^ (b)
#define COCL_SUMS_OF_4(sum, a, b, c, d)                                                             \
  {COCL_SUMS_OF_2(sum, a, b), COCL_SUMS_OF_2((sum) ^ (c), a, b), COCL_SUMS_OF_2((sum) ^ (d), a, b), \
   COCL_SUMS_OF_2((sum) ^ (c) ^ (d), a, b)}
#define COCL_MTGP(position, left, right, a, b, c, d, e, f, g, h)                            \
  {MTGPDC_MEXP,                                                                             \
   position,                                                                                \
   left,                                                                                    \
   right,                                                                                   \
   COCL_SUMS_OF_4(0u, 0x##a##u, 0x##b##u, 0x##c##u, 0x##d##u),                              \
   COCL_SUMS_OF_4(0u, 0x##e##u, 0x##f##u, 0x##g##u, 0x##h##u),                              \
   COCL_SUMS_OF_4(0x3F800000u, 0x##e##u >> 9, 0x##f##u >> 9, 0x##g##u >> 9, 0x##h##u >> 9), \
   0xFFF80000u,                                                                             \
   {0}},

static const int mtgpdc_params_11213_num = CURAND_NUM_MTGP32_PARAMS;
static mtgp32_params_fast_t mtgp32dc_params_fast_11213[CURAND_NUM_MTGP32_PARAMS] __attribute__((unused)) = {
#include "cocl/random/mtgp32_sets.def"
};

#undef COCL_MTGP
#undef COCL_SUMS_OF_4
#undef COCL_SUMS_OF_2

#endif
