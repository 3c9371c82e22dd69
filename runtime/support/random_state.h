// The C library has one generator behind `rand` and `random`. A driver that draws from it, or seeds it, would change
// the numbers that a program gets, and only in the runs that build a kernel.
#pragma once

#include <array>

namespace cocl::runtime {

// While any lives, all threads use a generator of the runtime's, and the program's stays as it is.
class SpareRandomState {
 public:
  SpareRandomState();
  SpareRandomState(const SpareRandomState&) = delete;
  SpareRandomState& operator=(const SpareRandomState&) = delete;
  ~SpareRandomState();
};

// The start of the program's generator, which changes with nearly every number that it draws.
using RandomSnapshot = std::array<char, 8>;
RandomSnapshot snapshotOfRandomState();

}  // namespace cocl::runtime
