// With soft-subnormals, which computes floats with integers, they have the host's bits on any device.
// environment: COCL_PROFILE=portable+soft-subnormals
// flags: -Xcompiler -ffp-contract=off --fmad=false
#include <string>

#include "ieee_arithmetic.h"

int main(int argc, char** argv) {
  checkArithmetic<float>(argc > 1 ? std::stoi(argv[1]) : 100000);
  return finish();
}
