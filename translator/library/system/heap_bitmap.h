// Which granules of the device heap are taken: one bit for each, in words of 32. Kernels of image version 1 use the
// same bitmap at the same time, so its layout is fixed.
#pragma once

#include "translator/library/primitives.h"

namespace cocl {

DEVICE inline uint32_t peek(const uint32_t& word) { return __atomic_load_n(&word, __ATOMIC_RELAXED); }
DEVICE inline uint64_t lesser(uint64_t a, uint64_t b) { return a < b ? a : b; }
DEVICE inline uint64_t greater(uint64_t a, uint64_t b) { return a < b ? b : a; }

struct HeapBitmap {
  static constexpr uint64_t kGranulesInWord = 32;

  uint32_t* words;
  uint64_t granules;  // a multiple of kGranulesInWord

  // Each returns the first such granule from `granule` on, or `end` if there is none before that.
  [[nodiscard]] DEVICE uint64_t nextFree(uint64_t granule, uint64_t end) const { return next(granule, end, ~0U); }
  [[nodiscard]] DEVICE uint64_t nextTaken(uint64_t granule, uint64_t end) const { return next(granule, end, 0); }

  // Takes the granules from `first` up to `end` word by word, until it finds one that is taken. Returns the start of
  // what it took. It goes downwards, so that a thread that searches meanwhile does not choose the rest of the same run.
  [[nodiscard]] DEVICE uint64_t claim(uint64_t first, uint64_t end) const {
    while (end > first) {
      const uint64_t start = greater(first, (end - 1) / kGranulesInWord * kGranulesInWord);
      const uint32_t wanted = bitsOf(start, end);
      uint32_t& word = words[start / kGranulesInWord];
      uint32_t seen = peek(word);
      do {
        if ((seen & wanted) != 0) return end;
      } while (!__atomic_compare_exchange_n(&word, &seen, seen | wanted, false, __ATOMIC_RELAXED, __ATOMIC_RELAXED));
      end = start;
    }
    return first;
  }

  DEVICE void release(uint64_t first, uint64_t end) const {
    for (uint64_t granule = first; granule < end; granule = nextWord(granule))
      __atomic_fetch_and(&words[granule / kGranulesInWord], ~bitsOf(granule, end), __ATOMIC_RELAXED);
  }

 private:
  DEVICE static uint64_t nextWord(uint64_t granule) { return (granule | (kGranulesInWord - 1)) + 1; }

  // The bits of the granules from `first` up to `end` that lie in the word of `first`.
  DEVICE static uint32_t bitsOf(uint64_t first, uint64_t end) {
    const uint32_t fromFirst = ~0U << first % kGranulesInWord;
    return end >= nextWord(first) ? fromFirst : fromFirst & ~(~0U << end % kGranulesInWord);
  }

  [[nodiscard]] DEVICE uint64_t next(uint64_t granule, uint64_t end, uint32_t inversion) const {
    for (; granule < end; granule = nextWord(granule)) {
      const uint32_t bits = (peek(words[granule / kGranulesInWord]) ^ inversion) >> granule % kGranulesInWord;
      if (bits != 0) return lesser(granule + __builtin_ctz(bits), end);
    }
    return end;
  }
};

}  // namespace cocl
