// Work that the host does on matrices in device memory, in the order of a stream.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "runtime/libraries/solver/views.h"

namespace cocl::solver {

enum class Access : uint8_t { Read, Write, Update };

struct HostOperand {
  Access access;
  Matrix matrix;
};

// It is given a column-major copy of each operand, without gaps. Those that it only writes have no values yet. A graph
// keeps it, so it must own all else that it uses.
using HostWork = std::function<void(std::span<const Matrix>)>;

void runOnHost(cudaStream_t stream, const std::vector<HostOperand>& operands, HostWork work);

// For work on the host: calls `solve` with the index of each matrix of a batch, on several threads if that pays.
void forEachMember(const Matrix& batch, const std::function<void(int64_t)>& solve);

template <class T>
std::span<T> elementsOf(const Matrix& onHost) {
  return {static_cast<T*>(addressOf(onHost)), static_cast<size_t>(onHost.rows * onHost.columns * onHost.batches)};
}

// For a view that `infos` made.
inline void setInfo(const Matrix& onHost, int value) {
  if (!onHost.empty()) elementsOf<int>(onHost)[0] = value;
}

}  // namespace cocl::solver
