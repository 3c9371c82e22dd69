// A product's pattern comes from listing the position of every multiplication, sorting the list, and dropping what
// repeats. A sum's comes from merging two rows. Each value is then summed by one thread, in a fixed order.
#include "runtime/libraries/sparse/sparse_results.h"

#include <algorithm>

#include "runtime/libraries/sparse/formats.h"
#include "runtime/libraries/sparse/loops.cuh"

namespace cocl::sparse {
namespace {

// Rows are taken in groups of at most this many multiplications, which bounds the scratch memory.
constexpr int64_t kProductsInGroup = int64_t{1} << 24;

// The entries of `b` that an entry of `a` is multiplied with.
__device__ Range partnersOf(const SparseMatrix& a, const SparseMatrix& b, int64_t place) {
  const int64_t row = a.indices[place];
  return isInside(row, b.rows) ? rangeOf(b, row) : Range{0, 0};
}

// How many multiplications come before those of each entry of `a`.
IndexArray findProductStarts(cudaStream_t stream, const SparseMatrix& a, const SparseMatrix& b) {
  IndexArray array(stream, a.stored + 1);
  const Indices starts = array.view;
  forEach(stream, a.stored, [=] __device__(int64_t place) {
    const Range partners = partnersOf(a, b, place);
    starts.set(place, max(partners.end - partners.begin, int64_t{0}));
  });
  exclusiveScan(stream, starts, a.stored);
  return array;
}

struct RowStart {
  int64_t place;
  int64_t product;
};

std::vector<RowStart> downloadRowStarts(cudaStream_t stream, const SparseMatrix& a, Indices productStarts) {
  const Scratch memory(stream, (a.rows + 1) * sizeof(RowStart));
  auto* const starts = memory.as<RowStart>();
  forEach(stream, a.rows + 1, [=] __device__(int64_t row) {
    const int64_t place = a.rows > 0 ? a.offsets[row] : 0;
    starts[row] = {place, productStarts[clamped(place, a.stored)]};
  });
  auto host = download<RowStart>(stream, starts, a.rows + 1);
  require(host.front().place >= 0 && host.back().place <= a.stored &&
          std::ranges::is_sorted(host, {}, &RowStart::place));
  return host;
}

struct Group {
  IndexArray indices;
  int64_t count;
};

// The pattern of some rows. Their offsets, and that of the next row, go to `offsets` and count from 0.
Group patternOfRows(cudaStream_t stream, const SparseMatrix& a, const SparseMatrix& b, Indices productStarts,
                    Range rows, RowStart first, RowStart end, Indices offsets) {
  const int64_t width = b.columns, limit = keyLimit(rows.end - rows.begin, width),
                lanes = currentDevice().isCpu ? 1 : 8;
  Keys positions(stream, end.product - first.product, limit);
  const Indices unsorted = positions.values.view;
  forEach(stream, (end.place - first.place) * lanes, [=] __device__(int64_t thread) {
    const int64_t place = first.place + thread / lanes, row = lowerBound(a.offsets, rows, place + 1) - 1 - rows.begin;
    const Range partners = partnersOf(a, b, place);
    const int64_t shift = productStarts[place] - first.product - partners.begin;
    for (int64_t partner = partners.begin + thread % lanes; partner < partners.end; partner += lanes) {
      const int64_t column = b.indices[partner];
      unsorted.set(shift + partner, isInside(column, width) ? row * width + column : limit);
    }
  });
  sortKeys(stream, positions, false);
  const IndexArray rankArray = rankKeys(stream, positions);
  const Indices keys = positions.values.view, ranks = rankArray.view;
  findRowStarts(stream, keys, positions.count, rows.end - rows.begin, width, offsets, ranks);

  const int64_t count = readIndex(stream, ranks, positions.count);
  Group group{IndexArray(stream, count, width), count};
  const Indices indices = group.indices.view;
  forEach(stream, positions.count, [=] __device__(int64_t i) {
    if (ranks[i] != ranks[i + 1]) indices.set(ranks[i], keys[i] % width);
  });
  return group;
}

// Calls visit(column, places of a, places of b) for each column of a row of either matrix, in order.
template <class Visit>
__device__ __forceinline__ void mergeRows(const SparseMatrix& a, const SparseMatrix& b, int64_t row, Visit visit) {
  Range left = rangeOf(a, row), right = rangeOf(b, row);
  while (left.begin < left.end || right.begin < right.end) {
    const int64_t column = min(left.begin < left.end ? a.indices[left.begin] : INT64_MAX,
                               right.begin < right.end ? b.indices[right.begin] : INT64_MAX);
    const int64_t leftBegin = left.begin, rightBegin = right.begin;
    while (left.begin < left.end && a.indices[left.begin] == column) ++left.begin;
    while (right.begin < right.end && b.indices[right.begin] == column) ++right.begin;
    visit(column, Range{leftBegin, left.begin}, Range{rightBegin, right.begin});
  }
}

}  // namespace

int64_t countProducts(cudaStream_t stream, const SparseMatrix& a, const SparseMatrix& b) {
  return readIndex(stream, findProductStarts(stream, a, b).view, a.stored);
}

Pattern patternOfProduct(cudaStream_t stream, const SparseMatrix& a, const SparseMatrix& b) {
  const IndexArray productStarts = findProductStarts(stream, a, b);
  const std::vector<RowStart> starts = downloadRowStarts(stream, a, productStarts.view);
  Pattern pattern{Kept((a.rows + 1) * sizeof(int64_t)), {}, {.rows = a.rows, .columns = b.columns}};
  SparseMatrix& c = pattern.view;
  c.offsets = {pattern.offsets.data(), true};
  clearBytes(stream, c.offsets.data, sizeof(int64_t));

  std::vector<Group> groups;
  for (int64_t row = 0, end = 0; row < a.rows; row = end) {
    const auto beyond =
        std::ranges::upper_bound(starts, starts[row].product + kProductsInGroup, {}, &RowStart::product);
    end = std::max<int64_t>(row + 1, beyond - starts.begin() - 1);
    const Indices offsets = c.offsets.from(row);
    groups.push_back(patternOfRows(stream, a, b, productStarts.view, {row, end}, starts[row], starts[end], offsets));
    if (c.stored > 0) copyIndices(stream, offsets, end - row + 1, offsets, 1, c.stored);
    c.stored += groups.back().count;
  }

  c.indices.wide = c.columns > INT32_MAX;
  pattern.indices = Kept(c.stored * c.indices.bytes());
  c.indices.data = pattern.indices.data();
  int64_t place = 0;
  for (const Group& group : groups) {
    copyIndices(stream, group.indices.view, group.count, c.indices.from(place));
    place += group.count;
  }
  return pattern;
}

void computeProduct(cudaStream_t stream, const SparseMatrix& a, const SparseMatrix& b, const SparseMatrix& c) {
  if (c.stored == 0) return;
  clearBytes(stream, c.values, c.stored * bytesOf(c.type));
  // Each thread of a row sees all its multiplications, and makes those for its own part of the row.
  const int64_t lanes = currentDevice().isCpu ? 1 : blas::lanesFor(c.stored / c.rows / 2, 32);
  dispatch<kNarrow>({c.valueVector(), a.valueVector()}, [&]<class A>(A) {
    auto* const sums = static_cast<A::Value*>(c.values);
    forEach(stream, c.rows * lanes, [=] __device__(int64_t thread) {
      const int64_t row = thread / lanes, lane = thread % lanes;
      const Range whole = rangeOf(c, row), entries = rangeOf(a, row);
      const int64_t length = whole.end - whole.begin;
      const Range part{whole.begin + length * lane / lanes, whole.begin + length * (lane + 1) / lanes};
      if (part.begin == part.end) return;
      const int64_t lowest = c.indices[part.begin], highest = c.indices[part.end - 1];
      for (int64_t place = entries.begin; place < entries.end; ++place) {
        const Range partners = partnersOf(a, b, place);
        const auto factor = valueAt<A>(a, place);
        for (int64_t partner = partners.begin; partner < partners.end; ++partner) {
          const int64_t column = b.indices[partner];
          if (column < lowest || column > highest) continue;
          auto& sum = sums[lowerBound(c.indices, {part.begin, part.end - 1}, column)];
          sum = sum + factor * valueAt<A>(b, partner);
        }
      }
    });
  });
}

void findOffsetsOfSum(cudaStream_t stream, const SparseMatrix& a, const SparseMatrix& b, Indices offsets) {
  forEach(stream, a.rows, [=] __device__(int64_t row) {
    int64_t count = 0;
    mergeRows(a, b, row, [&](int64_t, Range, Range) { ++count; });
    offsets.set(row, count);
  });
  exclusiveScan(stream, offsets, a.rows);
}

void computeSum(cudaStream_t stream, const Scalar& alpha, const SparseMatrix& a, const Scalar& beta,
                const SparseMatrix& b, const SparseMatrix& c) {
  dispatch<kPlain>({c.valueVector()}, [&]<class A>(A) {
    const Factor<A> leftFactor(alpha), rightFactor(beta);
    forEach(stream, a.rows, [=] __device__(int64_t row) {
      Range room = rangeOf(c, row);
      mergeRows(a, b, row, [&](int64_t column, Range left, Range right) {
        if (room.begin >= room.end) return;
        typename A::Value sum{};
        for (; left.begin < left.end; ++left.begin) sum = sum + scaled(leftFactor.get(), valueAt<A>(a, left.begin));
        for (; right.begin < right.end; ++right.begin)
          sum = sum + scaled(rightFactor.get(), valueAt<A>(b, right.begin));
        c.indices.set(room.begin, column);
        A::store(c.values, c.type, room.begin++, sum);
      });
    });
  });
}

}  // namespace cocl::sparse
