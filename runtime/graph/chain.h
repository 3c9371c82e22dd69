// Steps of a joined kernel in which no block needs what another block did. One work-group runs its block of each in
// turn, and waits for no other.
#pragma once

#include "image/kernel_code.h"
#include "runtime/stream/command.h"

namespace cocl::runtime {

// Whether each thread of the launch writes only elements of its own, and all that it reads is known.
bool isElementwise(const Launch& launch, const image::KernelCode& part);

class Chain {
 public:
  // Adds the step if it may follow those so far, and else starts again with it and returns false. `launch` and `part`
  // are null for a transfer.
  bool extend(const Launch* launch, const image::KernelCode* part, size_t blocks);

  // Bytes that threads reach, of which thread i of the grid has every element i, if `elementBytes` is not zero.
  struct Range {
    Address begin;
    Address end;
    uint32_t elementBytes;
    bool isWritten;
    bool operator==(const Range&) const = default;
  };

 private:
  bool isOpen_ = false;
  size_t blocks_ = 0;
  size_t threads_ = 0;
  std::vector<Range> ranges_;
};

}  // namespace cocl::runtime
