// %smid and %warpid. Programs index scratch memory by the pair, so no two warps that run at once may share it.
//
// OpenCL does not say where a block runs. So a block claims slots for its warps in the
// kernel_abi::DeviceTable when it starts, and gives them back when its last thread ends. If the device runs more at
// once than its attributes say, the block waits for one that is already running, as it would have in CUDA.
#include "translator/library/system/device_table.h"
#include "translator/library/system/thread_geometry.h"

namespace cocl {
namespace {

constexpr uint32_t kSlotsInWord = 32;

// In the block's shared memory; see claim_warp_slots.cpp.
struct Claim {
  uint32_t firstSlot;
  uint32_t itemsLeft;
};

// Word `n` of the table belongs to multiprocessor `n % multiprocessors`.
DEVICE uint32_t& wordOf(uint32_t slot) {
  return reinterpret_cast<uint32_t*>(__cocl_device_table + 1)[slot / kSlotsInWord];
}
DEVICE uint32_t warpsInBlock() { return (threadsInBlock() + kLanes - 1) / kLanes; }
DEVICE uint32_t bitsFrom(uint32_t slot) { return ~0U >> (kSlotsInWord - warpsInBlock()) << slot % kSlotsInWord; }

DEVICE bool tryToClaim(uint32_t slot) {
  const uint32_t wanted = bitsFrom(slot);
  for (uint32_t seen = 0; (seen & wanted) == 0;) {
    if (__atomic_compare_exchange_n(&wordOf(slot), &seen, seen | wanted, false, __ATOMIC_RELAXED, __ATOMIC_RELAXED))
      return true;
  }
  return false;
}

// Each block starts its search at a multiprocessor of its own, so the blocks of a cooperative grid get the same slots
// again at a relaunch.
DEVICE uint32_t claimSlots() {
  const kernel_abi::DeviceTable& table = *__cocl_device_table;
  const uint32_t warps = warpsInBlock();
  const uint32_t blocksInWord = kSlotsInWord / warps;
  const uint32_t home = blockRank() % table.multiprocessors;
  for (uint32_t position = 0;;) {
    const uint32_t warp = (position / blocksInWord * kSlotsInWord) + (position % blocksInWord * warps);
    if (position == table.blocks || warp + warps > table.warps) {
      position = 0;
      continue;
    }
    for (uint32_t step = 0; step < table.multiprocessors; ++step) {
      const uint32_t word = (warp / kSlotsInWord * table.multiprocessors) + ((home + step) % table.multiprocessors);
      const uint32_t slot = (word * kSlotsInWord) + (warp % kSlotsInWord);
      if (tryToClaim(slot)) return slot;
    }
    ++position;
  }
}

DEVICE uint32_t ownMultiprocessor() {
  return __cocl_first_warp_slot() / kSlotsInWord % __cocl_device_table->multiprocessors;
}

DEVICE uint32_t ownWarp() {
  const uint32_t slot = __cocl_first_warp_slot();
  return (slot / kSlotsInWord / __cocl_device_table->multiprocessors * kSlotsInWord) + (slot % kSlotsInWord) +
         (threadRank() / kLanes);
}

}  // namespace

SPECIAL_REGISTER(multiprocessorId, "smid", ownMultiprocessor())
SPECIAL_REGISTER(multiprocessorCount, "nsmid", __cocl_device_table->multiprocessors)
SPECIAL_REGISTER(warpId, "warpid", ownWarp())
SPECIAL_REGISTER(warpCount, "nwarpid", __cocl_device_table->warps)

// These two are for claim-warp-slots. Every work-item calls each once.
EXPORT __attribute__((always_inline)) void __cocl_claim_warp_slots(Claim* claim, bool itemIsBlock) {
  if (threadRank() == 0) {
    *claim = {.firstSlot = claimSlots(), .itemsLeft = itemIsBlock ? 1 : threadsInBlock()};
    __nvvm_membar_gl();
  }
  if (!itemIsBlock) workGroupBarrier();
}

EXPORT __attribute__((always_inline)) void __cocl_release_warp_slots(Claim* claim) {
  __nvvm_membar_gl();  // the slot's next owner must not see this thread's last writes arrive
  if (__atomic_fetch_sub(&claim->itemsLeft, 1, __ATOMIC_RELAXED) == 1)
    __atomic_fetch_and(&wordOf(claim->firstSlot), ~bitsFrom(claim->firstSlot), __ATOMIC_RELAXED);
}

}  // namespace cocl
