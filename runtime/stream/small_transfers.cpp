#include "runtime/stream/small_transfers.h"

#include <cstring>

#include "runtime/stream/context.h"

namespace cocl::runtime {
namespace {

constexpr uint64_t kTransfersWorthABuild = 200;

// Without a source it takes the bytes of `given`: each in turn, or the first four again and again.
constexpr UtilityKernel kTransfer{"the kernel for small copies", R"(
typedef struct { ulong to, from; uint bytes, period_mask, given[64]; } transfer;

kernel void run(transfer own) {
  const uint item = get_global_id(0), items = get_global_size(0);
  if (((own.to | own.from | own.bytes) & 3) == 0) {
    for (uint at = item; at < own.bytes / 4; at += items)
      ((global uint*)own.to)[at] = own.from ? ((global uint*)own.from)[at] : own.given[at & own.period_mask / 4];
  } else {
    for (uint at = item; at < own.bytes; at += items) {
      const uint place = at & own.period_mask;
      ((global uchar*)own.to)[at] = own.from ? ((global uchar*)own.from)[at] : own.given[place / 4] >> place % 4 * 8;
    }
  }
})",
                                  32, 128};

struct Transfer {
  Address to = 0;
  Address from = 0;
  uint32_t bytes = 0;
  uint32_t periodMask = 0;
  std::array<uint32_t, kLargestSmallUpload / sizeof(uint32_t)> given{};
};

void run(Stream& stream, const Transfer& transfer) {
  stream.orderAfterOthers();
  stream.appendKernel([&](cl_command_queue queue) { stream.device.enqueue(queue, kTransfer, transfer); }, nullptr);
}

}  // namespace

// A kernel that waits for the copy may leave no room for another, and a build may wait for a running kernel. So no
// other stream may be busy, and for the build not this one either.
bool prefersKernelForSmallTransfer(Stream& stream) {
  if (!stream.device.capabilities().quirks.isSlowWithSmallTransfers) return false;
  std::atomic<uint64_t>& transfers = stream.context.smallTransfers;
  if (!stream.context.streamsThat([&](const Stream& other) { return &other != &stream && !other.knownIdle(); })
           .empty()) {
    transfers = 0;
    return false;
  }
  if (transfers == kTransfersWorthABuild && !stream.knownIdle()) return false;
  return transfers++ >= kTransfersWorthABuild;
}

void copyByKernel(Stream& stream, Address to, Address from, size_t bytes) {
  run(stream, {.to = to, .from = from, .bytes = static_cast<uint32_t>(bytes)});
}

void fillByKernel(Stream& stream, Address to, uint32_t word, size_t bytes) {
  run(stream, {.to = to, .bytes = static_cast<uint32_t>(bytes), .periodMask = sizeof word - 1, .given = {word}});
}

void uploadByKernel(Stream& stream, Address to, const void* from, size_t bytes) {
  Transfer transfer{.to = to, .bytes = static_cast<uint32_t>(bytes), .periodMask = kLargestSmallUpload - 1};
  std::memcpy(transfer.given.data(), from, bytes);
  run(stream, transfer);
}

bool downloadByKernel(Stream& stream, void* to, Address from, size_t bytes) {
  // Each call has its own, since several threads may wait for one stream.
  const std::shared_ptr<Block> staging = allocateBlock(stream.device, MemoryKind::Pinned, bytes);
  if (!staging->slab().sharedInPlace) return false;
  copyByKernel(stream, staging->address(), from, bytes);
  stream.waitForOwnWork();
  std::memcpy(to, pointerTo(staging->address()), bytes);
  return true;
}

}  // namespace cocl::runtime
