// The functions that have a form for devices without fma keep CUDA's bounds in it.
// environment: COCL_PROFILE=portable+soft-fma
#define FUNCTIONS(F)                                                                \
  STANDARD(F, exp, -750, 750, 2, 1)                                                 \
  STANDARD(F, exp2, -160, 160, 2, 1)                                                \
  STANDARD(F, log, 0, 4, 1, 1)                                                      \
  STANDARD(F, log2, 0, 4, 1, 1)                                                     \
  STANDARD(F, sin, -2e3, 2e3, 2, 2)                                                 \
  STANDARD(F, cos, -4e6, 4e6, 2, 2)                                                 \
  F(sincos, partOfSincos(x, y > 0), y > 0 ? sinl(x) : cosl(x), -10, 10, 2, 2, none) \
  STANDARD(F, erfc, -6, 28, 4, 5)

#include "math_accuracy.h"

int main(int argc, char** argv) { return measureAll<float>(argc, argv) | measureAll<double>(argc, argv); }
