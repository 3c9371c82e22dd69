// Finds the lowest free run of a given length in the heap's bitmap, without reading the parts that are known to be
// full.
//
// The bitmap is cut into leaves, and a tree stands over them. Each node holds an upper bound on the free runs that
// start below it, counted up to the length of a leaf. One more word, `longRuns_`, bounds the longer runs of the whole
// heap. Taking granules leaves every bound true, so it need touch no node. A search that finds no room below a node
// lowers the node's bound, and freeing granules makes the bounds above them unknown again.
//
// A search must not lower a bound after a free that it did not see. So each word also has a version, which a free
// raises from the leaves upwards. A search reads the word before it looks below, and writes it by compare-and-swap.
#pragma once

#include "translator/library/system/heap_bitmap.h"

namespace cocl {

class HeapIndex {
 public:
  static constexpr uint64_t kGranulesInLeaf = 256;

  // `words` start as zero. There must be three for each leaf, and two more.
  DEVICE HeapIndex(HeapBitmap bitmap, uint32_t* words) : bitmap_(bitmap), longRuns_(words), nodes_(words + 1) {
    const auto leaves = static_cast<uint32_t>((bitmap.granules + kGranulesInLeaf - 1) / kGranulesInLeaf);
    for (uint32_t width = 1; width < leaves; width *= kFanOut) firstLeaf_ += width;
    endOfLeaves_ = firstLeaf_ + leaves;
  }

  // The first position from `granule` on where `length` granules are free, or the heap's end.
  [[nodiscard]] DEVICE uint64_t find(uint64_t granule, uint64_t length) const {
    const bool judgesWholeHeap = granule == 0 && length > kGranulesInLeaf;
    const uint32_t longRuns = length > kGranulesInLeaf ? peekBeforeLooking(*longRuns_) : 0;
    if (!admits(longRuns, boundOf(length))) return bitmap_.granules;

    const uint32_t wanted = boundOf(lesser(length, kGranulesInLeaf));
    uint64_t longest = kGranulesInLeaf;
    uint32_t node = granule == 0 ? 0 : leafOf(granule);
    do {
      if (hasLeaves(node) && admits(peek(nodes_[node]), wanted)) {
        if (node < firstLeaf_) {
          node = firstChildOf(node);
          continue;
        }
        const Run run = longestRunIn(node, granule, length);
        if (run.length == length) return run.first;
        longest = greater(longest, run.length);
        granule = greater(granule, run.first + run.length);
        if (run.length < kGranulesInLeaf) tighten(node);
      }
      for (; node != 0 && node % kFanOut == 0; node = parentOf(node)) tighten(parentOf(node));
      if (node != 0) ++node;
    } while (node != 0);
    if (judgesWholeHeap) lower(*longRuns_, longRuns, boundOf(longest));
    return bitmap_.granules;
  }

  // Lowers the bounds above these granules once, so that many concurrent searches need not each do it.
  DEVICE void review(uint64_t first, uint64_t end) const {
    uint32_t low = lowestLeafReaching(first);
    for (uint32_t high = leafOf(end - 1);; low = parentOf(low), high = parentOf(high)) {
      bool changed = false;
      for (uint32_t node = low; node <= high; ++node) changed |= tighten(node);
      if (low == 0 || !changed) break;
    }
  }

  // To be called after these granules were freed.
  DEVICE void noteFreed(uint64_t first, uint64_t end) const {
    uint32_t low = lowestLeafReaching(first);
    for (uint32_t high = leafOf(end - 1);; low = parentOf(low), high = parentOf(high)) {
      __nvvm_membar_gl();
      for (uint32_t node = low; node <= high; ++node) forget(nodes_[node]);
      if (low == 0) break;
    }
    __nvvm_membar_gl();
    forget(*longRuns_);
  }

 private:
  static constexpr uint32_t kFanOut = 8;
  static constexpr uint32_t kVersionStep = 1U << 13;
  static constexpr uint32_t kBoundMask = kVersionStep - 1;
  static constexpr uint32_t kUnknown = 0;

  struct Run {
    uint64_t first;
    uint64_t length;
  };

  // A length as a small floating-point number, which is exact within a leaf and never smaller for a longer run.
  DEVICE static uint32_t boundOf(uint64_t length) {
    constexpr uint32_t kMantissaBits = 7;
    const uint32_t width = 64 - __builtin_clzll(length | 1);
    const uint32_t shift = width > kMantissaBits + 1 ? width - kMantissaBits - 1 : 0;
    return kUnknown + 1 + (shift << kMantissaBits) + static_cast<uint32_t>(length >> shift);
  }
  DEVICE static bool admits(uint32_t word, uint32_t wanted) {
    return (word & kBoundMask) == kUnknown || (word & kBoundMask) >= wanted;
  }

  DEVICE static uint32_t firstChildOf(uint32_t node) { return (node * kFanOut) + 1; }
  DEVICE static uint32_t parentOf(uint32_t node) { return (node - 1) / kFanOut; }
  [[nodiscard]] DEVICE uint32_t leafOf(uint64_t granule) const {
    return firstLeaf_ + static_cast<uint32_t>(granule / kGranulesInLeaf);
  }

  // The tree is complete, so its last nodes may lie beyond the heap.
  [[nodiscard]] DEVICE bool hasLeaves(uint32_t node) const {
    while (node < firstLeaf_) node = firstChildOf(node);
    return node < endOfLeaves_;
  }

  // A run that starts in the leaf before a granule may reach it.
  [[nodiscard]] DEVICE uint32_t lowestLeafReaching(uint64_t granule) const {
    return leafOf(granule - lesser(granule, kGranulesInLeaf));
  }

  DEVICE static uint32_t peekBeforeLooking(const uint32_t& word) {
    const uint32_t seen = peek(word);
    __nvvm_membar_gl();
    return seen;
  }
  DEVICE static bool lower(uint32_t& word, uint32_t seen, uint32_t bound) {
    const uint32_t version = seen & ~kBoundMask;
    while ((seen & ~kBoundMask) == version && admits(seen, bound + 1)) {
      if (__atomic_compare_exchange_n(&word, &seen, version | bound, false, __ATOMIC_RELAXED, __ATOMIC_RELAXED))
        return true;
    }
    return false;
  }
  DEVICE static void forget(uint32_t& word) {
    if ((__atomic_fetch_add(&word, kVersionStep, __ATOMIC_RELAXED) & kBoundMask) != kUnknown)
      __atomic_fetch_and(&word, ~kBoundMask, __ATOMIC_RELAXED);
  }

  // The longest of the free runs that start in the leaf, at `granule` or later. The search ends at the first run that
  // reaches `enough`, and reports only that much of it.
  [[nodiscard]] DEVICE Run longestRunIn(uint32_t leaf, uint64_t granule, uint64_t enough) const {
    const uint64_t start = (leaf - firstLeaf_) * kGranulesInLeaf;
    const uint64_t end = lesser(start + kGranulesInLeaf, bitmap_.granules);
    Run longest{0, 0};
    for (granule = greater(granule, start); longest.length < enough;) {
      const uint64_t first = bitmap_.nextFree(granule, end);
      if (first == end) break;
      granule = bitmap_.nextTaken(first, lesser(first + enough, bitmap_.granules));
      if (granule - first > longest.length) longest = {first, granule - first};
    }
    return longest;
  }

  // Returns whether the bound fell.
  DEVICE bool tighten(uint32_t node) const {
    const uint32_t seen = peekBeforeLooking(nodes_[node]);
    uint32_t bound = boundOf(0);
    if (node >= firstLeaf_) {
      bound = boundOf(longestRunIn(node, 0, kGranulesInLeaf).length);
    } else {
#pragma nounroll
      for (uint32_t child = firstChildOf(node); child < firstChildOf(node) + kFanOut && hasLeaves(child); ++child) {
        const uint32_t below = peek(nodes_[child]) & kBoundMask;
        if (below == kUnknown) return false;
        bound = greater(bound, below);
      }
    }
    return lower(nodes_[node], seen, bound);
  }

  HeapBitmap bitmap_;
  uint32_t* longRuns_;
  uint32_t* nodes_;  // level by level from the root, as in a binary heap
  uint32_t firstLeaf_ = 0;
  uint32_t endOfLeaves_ = 0;
};

}  // namespace cocl
