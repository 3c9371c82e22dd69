// A device with fma but without exact division rounds a float's quotient and root correctly all the same. The argument
// is the number of random operands.
// environment: COCL_PROFILE=portable+no-exact-divide
// flags: -Xcompiler -ffp-contract=off --fmad=false
#include <string>

#include "ieee_arithmetic.h"

int main(int argc, char** argv) {
  checkArithmetic<float>(argc > 1 ? std::stoi(argv[1]) : 200000);
  return finish();
}
