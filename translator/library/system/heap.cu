// malloc and free, without locks, since a lane that holds one could wait for a lane that spins on it.
//
// The heap is a bitmap and then units of 16 bytes. A block is a run of units, of which the first records the length.
// A thread claims a run by setting its bits word by word, and clears them again if another thread got in between.
#include "translator/library/system/heap.h"

extern "C" {
extern DEVICE cocl::services::HeapHeader __cocl_heap[];
}

namespace cocl {
namespace {

constexpr uint64_t kUnitBytes = 16;
constexpr uint64_t kUnitsInWord = 32;

struct Heap {
  uint32_t* cursor;  // where the next search starts, in units
  uint32_t* bitmap;
  char* units;
  uint64_t count;

  DEVICE Heap() {
    char* start = reinterpret_cast<char*>(__cocl_heap);
    const uint64_t bytes = __cocl_heap->bytes;
    const uint64_t words =
        bytes < 2 * kUnitBytes ? 0 : (bytes - (2 * kUnitBytes)) / ((kUnitsInWord * kUnitBytes) + sizeof(uint32_t));
    cursor = reinterpret_cast<uint32_t*>(__cocl_heap + 1);
    bitmap = reinterpret_cast<uint32_t*>(start + kUnitBytes);
    units = start + kUnitBytes + (((words * sizeof(uint32_t)) + kUnitBytes - 1) / kUnitBytes * kUnitBytes);
    count = words * kUnitsInWord;
  }

  // The bits of the units from `first` up to `end` that lie in the word of `first`.
  DEVICE static uint32_t bitsOf(uint64_t first, uint64_t end) {
    const uint32_t fromFirst = ~0U << first % kUnitsInWord;
    return end / kUnitsInWord > first / kUnitsInWord ? fromFirst : fromFirst & ~(~0U << end % kUnitsInWord);
  }
  DEVICE static uint64_t nextWord(uint64_t unit) { return (unit | (kUnitsInWord - 1)) + 1; }

  DEVICE void release(uint64_t first, uint64_t end) const {
    for (uint64_t unit = first; unit < end; unit = nextWord(unit)) {
      __atomic_fetch_and(&bitmap[unit / kUnitsInWord], ~bitsOf(unit, end), __ATOMIC_RELAXED);
    }
  }

  // Returns `first` on success, and else the unit after one that is taken.
  [[nodiscard]] DEVICE uint64_t claim(uint64_t first, uint64_t end) const {
    for (uint64_t unit = first; unit < end; unit = nextWord(unit)) {
      const uint32_t wanted = bitsOf(unit, end);
      uint32_t seen = 0;
      while ((seen & wanted) == 0 && !__atomic_compare_exchange_n(&bitmap[unit / kUnitsInWord], &seen, seen | wanted,
                                                                  false, __ATOMIC_RELAXED, __ATOMIC_RELAXED)) {
      }
      if ((seen & wanted) == 0) continue;
      release(first, unit);
      return seen == ~0U ? nextWord(unit) : nextWord(unit) - __builtin_clz(seen & wanted);
    }
    return first;
  }
};

}  // namespace

DEVICE __attribute__((noinline)) void* allocateFromHeap(uint64_t bytes) {
  const Heap heap;
  if (bytes >= heap.count * kUnitBytes) return nullptr;
  const uint64_t length = 1 + ((bytes + kUnitBytes - 1) / kUnitBytes);
  // Threads that ask together start at different places. The search wraps once, and ends a block beyond its start.
  uint64_t first = __atomic_fetch_add(heap.cursor, static_cast<uint32_t>(length), __ATOMIC_RELAXED) % heap.count;
  for (uint64_t searched = 0; searched < heap.count + length;) {
    const uint64_t next = first + length > heap.count ? heap.count : heap.claim(first, first + length);
    if (next == first) {
      char* block = heap.units + (first * kUnitBytes);
      *reinterpret_cast<uint64_t*>(block) = length;
      return block + kUnitBytes;
    }
    searched += next - first;
    first = next % heap.count;
  }
  return nullptr;
}

DEVICE void returnToHeap(void* memory) {
  if (!memory) return;
  const Heap heap;
  const char* block = static_cast<char*>(memory) - kUnitBytes;
  const uint64_t first = (block - heap.units) / kUnitBytes;
  const uint64_t length = *reinterpret_cast<const uint64_t*>(block);
  __nvvm_membar_gl();  // the next owner must not see this one's last writes arrive
  heap.release(first, first + length);
}

EXPORT void* malloc(uint64_t bytes) { return allocateFromHeap(bytes); }
EXPORT void free(void* memory) { returnToHeap(memory); }

}  // namespace cocl
