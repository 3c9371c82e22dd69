// Scans, sorts and permutations of arrays. No kernel here waits for another block, as CUB's do.
#pragma once

#include <optional>

#include "runtime/libraries/sparse/storage.h"

namespace cocl::sparse {

// Replaces each of `count` numbers by the sum of those before it, and puts the sum of all after them.
void exclusiveScan(cudaStream_t stream, Indices numbers, int64_t count);

// out[i] = source[i * step] + added, or i + added if `source` has no data.
void copyIndices(cudaStream_t stream, Indices source, int64_t count, Indices out, int64_t step = 1, int64_t added = 0);

// out[i] = source[places[i]], and out[places[i]] = source[i], for elements of any size. A place that is not below
// `size` is left out.
void gatherElements(cudaStream_t stream, const void* source, int64_t size, Indices places, int64_t count, int64_t bytes,
                    void* out);
void scatterElements(cudaStream_t stream, const void* source, Indices places, int64_t count, int64_t bytes, void* out,
                     int64_t size);
// Either of those, in place.
void permute(cudaStream_t stream, void* elements, Indices places, int64_t count, int64_t bytes, bool undo = false);

// Keys from 0 to `limit`. That value marks a key that stands for nothing.
struct Keys {
  Keys(cudaStream_t stream, int64_t keyCount, int64_t keyLimit)
      : count(keyCount), limit(keyLimit), values(stream, count, limit) {}

  int64_t count;
  int64_t limit;
  IndexArray values;
  std::optional<IndexArray> places;  // where each was before the sort
};

// The limit of keys that are row * columns + column.
int64_t keyLimit(int64_t rows, int64_t columns);

// The sort is stable.
void sortKeys(cudaStream_t stream, Keys& keys, bool withPlaces);

// For each sorted key, how many different ones are smaller. The number of different keys follows those.
IndexArray rankKeys(cudaStream_t stream, const Keys& sorted);

// For each of `rows` rows and their end, the position of the first key that reaches row * columns, or else its rank.
void findRowStarts(cudaStream_t stream, Indices sorted, int64_t count, int64_t rows, int64_t columns, Indices out,
                   Indices ranks = {});

}  // namespace cocl::sparse
