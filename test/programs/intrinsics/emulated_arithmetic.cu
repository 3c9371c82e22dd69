// What a device without double, fma or exact division computes with integers has the host's bits. The argument is the
// number of random operands.
// environment: COCL_PROFILE=portable+soft-double+soft-fma+no-exact-divide
// flags: -Xcompiler -ffp-contract=off --fmad=false
#include <string>

#include "ieee_arithmetic.h"

int main(int argc, char** argv) {
  const int count = argc > 1 ? std::stoi(argv[1]) : 200000;
  checkArithmetic<float>(count);
  checkArithmetic<double>(count);
  return finish();
}
