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

  [[nodiscard]] size_t bytes() const { return bytes_; }

 private:
  size_t before_;
  size_t bytes_;
};

}  // namespace cocl::runtime
