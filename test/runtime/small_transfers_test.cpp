// The kernel for small copies, which only some GPUs use, on any device whose kernels take bare addresses.
#include "runtime/stream/small_transfers.h"

#include <gtest/gtest.h>

#include <numeric>

#include "runtime/stream/context.h"

namespace cocl::runtime {
namespace {

TEST(SmallTransfers, MoveWordsAndOddBytes) {
  Device& device = deviceAt(0);
  Stream& stream = primaryContext(device).legacyStream();
  for (const auto [offset, bytes] : {std::pair<size_t, size_t>{4, kLargestSmallUpload}, {3, 37}}) {
    std::vector<char> want(4 * kLargestSmallUpload, 9);
    const std::shared_ptr<Block> block = allocateBlock(device, MemoryKind::Device, want.size());
    const size_t half = want.size() / 2;
    std::iota(&want[offset], &want[offset + bytes], 0);
    std::iota(&want[half], &want[half + bytes], 0);
    fillByKernel(stream, block->address(), 0x09090909, want.size());
    uploadByKernel(stream, block->address() + offset, &want[offset], bytes);
    copyByKernel(stream, block->address() + half, block->address() + offset, bytes);
    std::vector<char> seen(want.size());
    ASSERT_TRUE(downloadByKernel(stream, seen.data(), block->address(), seen.size()));
    EXPECT_EQ(seen, want);
  }
}

}  // namespace
}  // namespace cocl::runtime
