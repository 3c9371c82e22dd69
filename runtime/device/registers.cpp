#include "runtime/device/registers.h"

#include <algorithm>

#include "runtime/device/attributes.h"

namespace cocl::runtime {
namespace {

constexpr size_t kSchedulers = 4;  // each warp scheduler has its own share of the registers
constexpr size_t kGranule = 8;
constexpr size_t kMostRegisters = 255;
constexpr size_t kFewThreads = 512;

}  // namespace

int registersForBlocks(size_t blockThreads, size_t blocks) {
  const size_t threads = roundUp(divideUp(blockThreads, kWarpSize) * blocks, kSchedulers) * kWarpSize;
  return static_cast<int>(std::min(kRegistersPerUnit / threads / kGranule * kGranule, kMostRegisters));
}

int tighterRegisterLimit(size_t blockThreads, int registers) {
  for (size_t blocks = 1; blocks * blockThreads <= kFewThreads; ++blocks) {
    const int limit = registersForBlocks(blockThreads, blocks + 1);
    if (limit < registers) return 4 * limit >= 3 * registers ? limit : 0;
  }
  return 0;
}

}  // namespace cocl::runtime
