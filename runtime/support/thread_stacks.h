#pragma once

#include <cstddef>

namespace cocl::runtime {

// While it lives, new threads get a large stack. PoCL starts its threads when it is first asked for devices, and keeps
// the private memory of a whole block on their stacks.
class LargeThreadStacks {
 public:
  LargeThreadStacks();
  LargeThreadStacks(const LargeThreadStacks&) = delete;
  LargeThreadStacks& operator=(const LargeThreadStacks&) = delete;
  ~LargeThreadStacks();

  // The stack size that each of a driver's threads got. It is the ordinary size if the program had started the driver
  // before this object was made.
  [[nodiscard]] size_t bytesOfEach(size_t threads) const;

 private:
  size_t before_;
  size_t bytes_;
  size_t mappedBefore_;
};

}  // namespace cocl::runtime
