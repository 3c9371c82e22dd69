// malloc and free, without locks, since a lane that holds one could wait for a lane that spins on it.
//
// The heap is a bitmap and then granules of 16 bytes. A block is a run of granules, of which the first records the
// length. It goes to the lowest position that fits, which keeps small blocks together and the rest of the heap in one
// piece.
//
// Threads that ask at once all find that same position, and one of them gets it. The others spread out above it, over
// as many granules as they want in all. So a burst of requests takes few retries, and fills little more of the heap
// than it needs.
#include "translator/library/system/heap.h"

#include "translator/library/system/heap_index.h"

extern "C" {
extern DEVICE cocl::kernel_abi::HeapHeader __cocl_heap[];
}

namespace cocl {
namespace {

constexpr uint64_t kGranuleBytes = 16;
static_assert(sizeof(kernel_abi::HeapHeader) == kGranuleBytes);

DEVICE uint64_t granulesFor(uint64_t bytes) { return (bytes + kGranuleBytes - 1) / kGranuleBytes; }

struct Heap {
  HeapBitmap bitmap;
  char* granules;
  uint32_t* contestedGranules;  // what the threads that have lost a race still want; the index follows it

  DEVICE Heap() {
    constexpr uint64_t kBytesPerWord = (HeapBitmap::kGranulesInWord * kGranuleBytes) + sizeof(uint32_t);
    const uint64_t bytes = __cocl_heap->bytes;
    const uint64_t words = (bytes - (2 * kGranuleBytes)) / kBytesPerWord;
    bitmap = {.words = reinterpret_cast<uint32_t*>(__cocl_heap + 1), .granules = words * HeapBitmap::kGranulesInWord};
    granules = reinterpret_cast<char*>(bitmap.words) + (granulesFor(words * sizeof(uint32_t)) * kGranuleBytes);
    contestedGranules = reinterpret_cast<uint32_t*>(reinterpret_cast<char*>(__cocl_heap) + bytes);
  }

  [[nodiscard]] DEVICE HeapIndex index() const { return {bitmap, contestedGranules + 1}; }
};

// Where a thread looks next, once another has taken the position that it wanted.
class Contest {
 public:
  DEVICE Contest(const Heap& heap, uint64_t length) : heap_(heap), length_(length) {}
  Contest(const Contest&) = delete;
  Contest& operator=(const Contest&) = delete;
  DEVICE ~Contest() {
    if (window_ != 0) __atomic_fetch_sub(heap_.contestedGranules, static_cast<uint32_t>(length_), __ATOMIC_RELAXED);
  }

  DEVICE void lose() {
    if (window_ == 0) {
      distance_ = __atomic_fetch_add(heap_.contestedGranules, static_cast<uint32_t>(length_), __ATOMIC_RELAXED);
      random_ = __atomic_fetch_add(&__cocl_heap->ticket, 1, __ATOMIC_RELAXED);
      window_ = distance_ + length_;
      return;
    }
    window_ = greater(window_, peek(*heap_.contestedGranules));
    random_ = (random_ ^ (random_ >> 15)) * 0x9E3779B1U + 1;
    distance_ = (window_ * random_) >> 32;
  }

  // Positions are multiples of the length, so that the gaps between blocks of one length fit more such blocks. For a
  // small block they are counted from the heap's start. For a large one they are counted from `lowest`, since it would
  // otherwise leave too large a gap below.
  [[nodiscard]] DEVICE uint64_t positionAbove(uint64_t lowest) const {
    const uint64_t room = heap_.bitmap.granules - length_ - lowest + 1;
    const uint64_t origin = length_ > HeapIndex::kGranulesInLeaf ? lowest : 0;
    const uint64_t position = lowest + (distance_ % room);
    return greater(lowest, position - ((position - origin) % length_));
  }
  [[nodiscard]] DEVICE bool spreads() const { return distance_ >= length_; }

 private:
  const Heap& heap_;
  const uint64_t length_;
  uint64_t window_ = 0;    // the greatest value of contestedGranules that this thread has seen
  uint64_t distance_ = 0;  // above the lowest fit
  uint32_t random_ = 0;
};

DEVICE __attribute__((noinline)) uint64_t findFreeGranules(uint64_t from, uint64_t length) {
  return Heap().index().find(from, length);
}

DEVICE __attribute__((noinline)) void freeGranules(uint64_t first, uint64_t end) {
  const Heap heap;
  heap.bitmap.release(first, end);
  heap.index().noteFreed(first, end);
}

// Returns the first granule that it took, or the heap's end if there is no room.
DEVICE uint64_t takeGranules(const Heap& heap, uint64_t length) {
  for (Contest contest(heap, length);; contest.lose()) {
    uint64_t first = findFreeGranules(0, length);
    if (first == heap.bitmap.granules) return first;
    if (contest.spreads()) {
      const uint64_t higher = findFreeGranules(contest.positionAbove(first), length);
      if (higher != heap.bitmap.granules) first = higher;
    }
    const uint64_t claimed = heap.bitmap.claim(first, first + length);
    const bool failedHalfway = claimed != first && claimed != first + length;
    if (failedHalfway) freeGranules(claimed, first + length);
    if (failedHalfway || (claimed == first && (contest.spreads() || length > HeapIndex::kGranulesInLeaf)))
      heap.index().review(first, first + length);
    if (claimed == first) return first;
  }
}

}  // namespace

DEVICE __attribute__((noinline)) void* allocateFromHeap(uint64_t bytes) {
  const Heap heap;
  if (bytes >= heap.bitmap.granules * kGranuleBytes) return nullptr;
  const uint64_t length = 1 + granulesFor(bytes);
  // Kernels of image version 1 free without telling the index. If one has run, the index is reset and searched again
  // before malloc fails.
  for (uint32_t staleness = peek(__cocl_heap->staleness);; staleness = 0) {
    if (const uint64_t first = takeGranules(heap, length); first != heap.bitmap.granules) {
      __nvvm_membar_gl();
      char* block = heap.granules + (first * kGranuleBytes);
      *reinterpret_cast<uint64_t*>(block) = length;
      return block + kGranuleBytes;
    }
    if (staleness == 0) return nullptr;
    heap.index().noteFreed(0, heap.bitmap.granules);
    __atomic_compare_exchange_n(&__cocl_heap->staleness, &staleness, 0, false, __ATOMIC_RELAXED, __ATOMIC_RELAXED);
  }
}

DEVICE void returnToHeap(void* memory) {
  if (!memory) return;
  const char* block = static_cast<char*>(memory) - kGranuleBytes;
  const uint64_t first = (block - Heap().granules) / kGranuleBytes;
  const uint64_t length = *reinterpret_cast<const uint64_t*>(block);
  __nvvm_membar_gl();  // the next owner must not see this one's last writes arrive
  freeGranules(first, first + length);
}

EXPORT void* malloc(uint64_t bytes) { return allocateFromHeap(bytes); }

// Takes enough for any alignment, and gives back the granules before the one that it needs for the length.
EXPORT void* __nv_aligned_device_malloc(uint64_t bytes, uint64_t alignment) {
  if (__builtin_popcountll(alignment) != 1 || bytes + alignment < bytes) return nullptr;
  char* memory =
      static_cast<char*>(allocateFromHeap(bytes + (alignment > kGranuleBytes ? alignment - kGranuleBytes : 0)));
  const uint64_t skipped = -reinterpret_cast<uint64_t>(memory) & (alignment - 1);
  if (skipped == 0) return memory;
  auto* length = reinterpret_cast<uint64_t*>(memory - kGranuleBytes);
  *reinterpret_cast<uint64_t*>(memory + skipped - kGranuleBytes) = *length - (skipped / kGranuleBytes);
  *length = skipped / kGranuleBytes;
  returnToHeap(memory);
  return memory + skipped;
}

EXPORT void free(void* memory) { returnToHeap(memory); }

}  // namespace cocl
