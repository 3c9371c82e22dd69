// A device without fma and without exact division rounds quotients and roots correctly all the same. The argument is
// the number of random operands.
// environment: COCL_PROFILE=portable+no-exact-divide+soft-fma
// flags: -Xcompiler -ffp-contract=off --fmad=false
#include <string>
#include "ieee_arithmetic.h"

int main(int argc, char** argv) {
  const int count = argc > 1 ? std::stoi(argv[1]) : 200000;
  checkArithmetic<float>(count);
  checkArithmetic<double>(count);
  return finish();
}
