// What the pointers among a launch's arguments say about the memory that it reaches.
#pragma once

#include <map>

#include "image/kernel_code.h"
#include "runtime/stream/command.h"

namespace cocl::runtime {

// The value of a Pointer or an integer argument, without its sign.
uint64_t valueOf(const image::Argument& argument, const Launch& launch);

// Only a pointer to the start of an allocation is known to be used for that allocation: the program may have offset any
// other pointer out of the allocation that it is used for.
bool startsAllocation(Address address);

// Whether each pointer of a launch is null or leads to an allocation of its own; see LaunchFacts::separateMemory. It
// remembers the pointers that it has seen, since each launch is tested and most repeat an earlier one's.
class SeparateMemoryTest {
 public:
  bool holdsFor(const Launch& launch, const image::KernelCode& code);

 private:
  struct Pointers {
    std::vector<Address> sorted;
    uint64_t leastGap;  // between two of them; 0 unless each starts an allocation of its own
  };
  const Pointers& describe();

  std::vector<Address> pointers_;  // of the launch at hand
  std::map<std::vector<Address>, Pointers> known_;
  uint64_t removals_ = 0;  // see AddressSpace::removals
};

// Programs pass the difference of two pointers as a stride, counted in elements of up to this size.
inline constexpr uint64_t kWidestElementBytes = 16;

}  // namespace cocl::runtime
