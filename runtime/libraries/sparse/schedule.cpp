#include "runtime/libraries/sparse/schedule.h"

#include <algorithm>
#include <numeric>
#include <span>

#include "runtime/libraries/sparse/formats.h"

namespace cocl::sparse {
namespace {

// Numbers, grouped by their keys in a counting sort.
struct Groups {
  std::vector<int> starts;
  std::vector<int> members;
};

// A number whose key is `count` is left out.
Groups groupBy(const std::vector<int>& keys, int count) {
  Groups groups{std::vector<int>(count + 1), {}};
  for (const int key : keys) {
    if (key < count) ++groups.starts[key + 1];
  }
  std::partial_sum(groups.starts.begin(), groups.starts.end(), groups.starts.begin());
  groups.members.resize(groups.starts.back());
  std::vector<int> next = groups.starts;
  for (int i = 0; i < std::ssize(keys); ++i) {
    if (keys[i] < count) groups.members[next[keys[i]]++] = i;
  }
  return groups;
}

struct Coordinates {
  std::vector<int> rows;
  std::vector<int> columns;
};

Coordinates downloadCoordinates(cudaStream_t stream, const SparseMatrix& a) {
  const IndexArray rows(stream, a.places(), INT32_MAX), columns(stream, a.places(), INT32_MAX);
  listCoordinates(stream, a, rows.view, columns.view);
  return {download<int>(stream, rows.view.data, a.places()), download<int>(stream, columns.view.data, a.places())};
}

std::vector<int> levelsOf(const std::vector<int>& offsets, const std::vector<int>& columns, bool upper) {
  const int rows = std::ssize(offsets) - 1;
  std::vector<int> levels(rows);
  for (int i = 0; i < rows; ++i) {
    const int row = upper ? rows - 1 - i : i;
    for (int entry = offsets[row]; entry < offsets[row + 1]; ++entry) {
      const int column = columns[entry];
      if (upper ? column > row : column < row) levels[row] = std::max(levels[row], levels[column] + 1);
    }
  }
  return levels;
}

}  // namespace

Schedule::Schedule(cudaStream_t stream, const SparseMatrix& a, Part listed) : part(listed), matrixPlaces(a.places()) {
  require(a.rows == a.columns);
  if (std::max(a.rows, a.places()) >= INT32_MAX) unsupported("a triangular matrix with 2^31 rows or entries");
  rows = firstWithoutDiagonal = static_cast<int>(a.rows);

  Coordinates coordinates = downloadCoordinates(stream, a);
  const bool padded = a.format == Format::SlicedEll || a.format == Format::BlockedEll;
  for (int64_t place = 0; place < a.places(); ++place) {
    int& row = coordinates.rows[place];
    require(row < rows || padded);
    const int column = coordinates.columns[place];
    if ((part == Part::Lower && column > row) || (part == Part::Upper && column < row)) row = rows;
  }

  Groups byRow = groupBy(coordinates.rows, rows);
  entries = byRow.starts.back();
  const auto columnOf = [&](int place) { return coordinates.columns[place]; };
  std::vector<int> hostDiagonals(rows);
  for (int row = rows - 1; row >= 0; --row) {
    const auto members = std::span(byRow.members).subspan(byRow.starts[row], byRow.starts[row + 1] - byRow.starts[row]);
    if (!std::ranges::is_sorted(members, {}, columnOf)) std::ranges::sort(members, {}, columnOf);
    const auto diagonal = std::ranges::lower_bound(members, row, {}, columnOf);
    hostDiagonals[row] = byRow.starts[row] + (diagonal - members.begin());
    if (diagonal == members.end() || columnOf(*diagonal) != row) firstWithoutDiagonal = row;
  }
  std::vector<int> hostColumns(entries);
  std::ranges::transform(byRow.members, hostColumns.begin(), columnOf);

  const std::vector<int> levels = levelsOf(byRow.starts, hostColumns, part == Part::Upper);
  Groups byLevel = groupBy(levels, rows > 0 ? std::ranges::max(levels) + 1 : 0);
  levelStarts = std::move(byLevel.starts);

  offsets = upload(stream, byRow.starts);
  columns = upload(stream, hostColumns);
  places = upload(stream, byRow.members);
  diagonals = upload(stream, hostDiagonals);
  order = upload(stream, byLevel.members);
  deviceLevelStarts = upload(stream, levelStarts);
}

}  // namespace cocl::sparse
