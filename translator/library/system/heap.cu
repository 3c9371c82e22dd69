// malloc and free, without locks, since a lane that holds one could wait for a lane that spins on it.
//
// The heap is a bitmap and then units of 16 bytes. A block is a run of units, of which the first records the length.
// It goes to the lowest place that fits, which keeps small blocks together and the rest of the heap in one piece.
//
// Threads that ask at once all find that same place, and one of them gets it. The others spread out above it, over as
// many units as they want together. So a burst takes few rounds, and fills little more of the heap than it needs.
#include "translator/library/system/heap.h"

#include "translator/library/system/heap_index.h"

extern "C" {
extern DEVICE cocl::kernel_abi::HeapHeader __cocl_heap[];
}

namespace cocl {
namespace {

constexpr uint64_t kUnitBytes = 16;
static_assert(sizeof(kernel_abi::HeapHeader) == kUnitBytes);

DEVICE uint64_t unitsFor(uint64_t bytes) { return (bytes + kUnitBytes - 1) / kUnitBytes; }

struct Heap {
  HeapBitmap bitmap;
  char* units;
  uint32_t* contestedUnits;  // what the threads that have lost a race still want; the index follows it

  DEVICE Heap() {
    constexpr uint64_t kBytesPerWord = (HeapBitmap::kUnitsInWord * kUnitBytes) + sizeof(uint32_t);
    const uint64_t bytes = __cocl_heap->bytes;
    const uint64_t words = (bytes - (2 * kUnitBytes)) / kBytesPerWord;
    bitmap = {.words = reinterpret_cast<uint32_t*>(__cocl_heap + 1), .units = words * HeapBitmap::kUnitsInWord};
    units = reinterpret_cast<char*>(bitmap.words) + (unitsFor(words * sizeof(uint32_t)) * kUnitBytes);
    contestedUnits = reinterpret_cast<uint32_t*>(reinterpret_cast<char*>(__cocl_heap) + bytes);
  }

  [[nodiscard]] DEVICE HeapIndex index() const { return {bitmap, contestedUnits + 1}; }
};

// Where a thread looks next, once another has taken the place that it wanted.
class Contest {
 public:
  DEVICE Contest(const Heap& heap, uint64_t length) : heap_(heap), length_(length) {}
  Contest(const Contest&) = delete;
  Contest& operator=(const Contest&) = delete;
  DEVICE ~Contest() {
    if (window_ != 0) __atomic_fetch_sub(heap_.contestedUnits, static_cast<uint32_t>(length_), __ATOMIC_RELAXED);
  }

  DEVICE void lose() {
    if (window_ == 0) {
      distance_ = __atomic_fetch_add(heap_.contestedUnits, static_cast<uint32_t>(length_), __ATOMIC_RELAXED);
      random_ = __atomic_fetch_add(&__cocl_heap->ticket, 1, __ATOMIC_RELAXED);
      window_ = distance_ + length_;
      return;
    }
    window_ = greater(window_, peek(*heap_.contestedUnits));
    random_ = (random_ ^ (random_ >> 15)) * 0x9E3779B1U + 1;
    distance_ = (window_ * random_) >> 32;
  }

  // Blocks of one length keep to one grid, so that the gaps between them fit more of them. Small blocks use the same
  // grid from any start. Large ones cannot afford the gap that this leaves below them.
  [[nodiscard]] DEVICE uint64_t placeAbove(uint64_t lowest) const {
    const uint64_t room = heap_.bitmap.units - length_ - lowest + 1;
    const uint64_t origin = length_ > HeapIndex::kUnitsInLeaf ? lowest : 0;
    const uint64_t place = lowest + (distance_ % room);
    return greater(lowest, place - ((place - origin) % length_));
  }
  [[nodiscard]] DEVICE bool spreads() const { return distance_ >= length_; }

 private:
  const Heap& heap_;
  const uint64_t length_;
  uint64_t window_ = 0;    // the most that was contested while this thread was
  uint64_t distance_ = 0;  // above the lowest fit
  uint32_t random_ = 0;
};

DEVICE __attribute__((noinline)) uint64_t findFreeUnits(uint64_t from, uint64_t length) {
  return Heap().index().find(from, length);
}

DEVICE __attribute__((noinline)) void freeUnits(uint64_t first, uint64_t end) {
  const Heap heap;
  heap.bitmap.release(first, end);
  heap.index().noteFreed(first, end);
}

// Returns the first of them, or the heap's end.
DEVICE uint64_t takeUnits(const Heap& heap, uint64_t length) {
  for (Contest contest(heap, length);; contest.lose()) {
    uint64_t first = findFreeUnits(0, length);
    if (first == heap.bitmap.units) return first;
    if (contest.spreads()) {
      const uint64_t higher = findFreeUnits(contest.placeAbove(first), length);
      if (higher != heap.bitmap.units) first = higher;
    }
    const uint64_t claimed = heap.bitmap.claim(first, first + length);
    const bool failedHalfway = claimed != first && claimed != first + length;
    if (failedHalfway) freeUnits(claimed, first + length);
    if (failedHalfway || (claimed == first && (contest.spreads() || length > HeapIndex::kUnitsInLeaf)))
      heap.index().review(first, first + length);
    if (claimed == first) return first;
  }
}

}  // namespace

DEVICE __attribute__((noinline)) void* allocateFromHeap(uint64_t bytes) {
  const Heap heap;
  if (bytes >= heap.bitmap.units * kUnitBytes) return nullptr;
  const uint64_t length = 1 + unitsFor(bytes);
  // Kernels of image version 1 free without telling the index. If one has run, the index starts afresh before it says
  // no.
  for (uint32_t staleness = peek(__cocl_heap->staleness);; staleness = 0) {
    if (const uint64_t first = takeUnits(heap, length); first != heap.bitmap.units) {
      __nvvm_membar_gl();
      char* block = heap.units + (first * kUnitBytes);
      *reinterpret_cast<uint64_t*>(block) = length;
      return block + kUnitBytes;
    }
    if (staleness == 0) return nullptr;
    heap.index().noteFreed(0, heap.bitmap.units);
    __atomic_compare_exchange_n(&__cocl_heap->staleness, &staleness, 0, false, __ATOMIC_RELAXED, __ATOMIC_RELAXED);
  }
}

DEVICE void returnToHeap(void* memory) {
  if (!memory) return;
  const char* block = static_cast<char*>(memory) - kUnitBytes;
  const uint64_t first = (block - Heap().units) / kUnitBytes;
  const uint64_t length = *reinterpret_cast<const uint64_t*>(block);
  __nvvm_membar_gl();  // the next owner must not see this one's last writes arrive
  freeUnits(first, first + length);
}

EXPORT void* malloc(uint64_t bytes) { return allocateFromHeap(bytes); }
EXPORT void free(void* memory) { returnToHeap(memory); }

}  // namespace cocl
