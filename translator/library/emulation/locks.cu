// Where the locks of ir/locked_access.cpp lie.
#include "translator/library/emulation/emulation.h"

namespace cocl {

EMULATION(locks_offset, uint64_t, locksOffset, uint32_t multiprocessors, uint32_t warps) {
  kernel_abi::DeviceTable table{};
  table.multiprocessors = multiprocessors;
  table.warps = warps;
  return table.locksOffset();
}

}  // namespace cocl
