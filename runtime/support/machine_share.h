// How much of the machine this process may use.
#pragma once

#include <cstddef>
#include <cstdint>

namespace cocl::runtime {

struct MachineShare {
  MachineShare();

  size_t cores = 1;
  // Its control group has the time of fewer cores than it may run on, so work on an idle core is not free.
  bool hasQuota = false;
  uint64_t freeBytes = UINT64_MAX;

  // How many compilers can run side by side, each on a core, in half of the free memory. It may be none.
  [[nodiscard]] size_t roomForCompilers() const;
};

}  // namespace cocl::runtime
