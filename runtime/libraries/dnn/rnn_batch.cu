#include <algorithm>
#include <bit>
#include <numeric>

#include "runtime/libraries/dnn/kernels.cuh"
#include "runtime/libraries/dnn/rnn_batch.h"
#include "runtime/libraries/dnn/tensor_ops.h"

namespace cocl::dnn {
namespace {

std::vector<int> longestFirst(const std::vector<int>& lengths) {
  std::vector<int> order(lengths.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater(), [&](int sequence) { return lengths[sequence]; });
  return order;
}

std::vector<int> firstRowsOf(const std::vector<int>& lengths) {
  std::vector<int> rows(std::ranges::max(lengths) + 1);
  for (const int length : lengths)
    for (int step = 0; step < length; ++step) ++rows[step + 1];
  std::partial_sum(rows.begin(), rows.end(), rows.begin());
  return rows;
}

double fillingOf(const Sequences& layout) {
  switch (layout.type) {
    case CUDNN_DATA_DOUBLE: return std::bit_cast<double>(layout.filling);
    case CUDNN_DATA_HALF: return __half2float(__half_raw{static_cast<uint16_t>(layout.filling)});
    case CUDNN_DATA_BFLOAT16: return std::bit_cast<float>(static_cast<uint32_t>(layout.filling << 16));
    default: return std::bit_cast<float>(static_cast<uint32_t>(layout.filling));
  }
}

}  // namespace

Batch::Batch(const Handle& handle, const Sequences& sequences)
    : handle_(handle),
      order_(longestFirst(sequences.lengths)),
      firstRows_(firstRowsOf(sequences.lengths)),
      orderOnDevice_(handle, order_),
      firstRowsOnDevice_(handle, firstRows_) {}

void Batch::moveSequences(const Sequences& layout, const void* data, const Tensor& packedTable, bool packs) const {
  const Tensor padded = table(layout.type, int64_t{layout.steps} * size(), layout.vectorSize, data);
  const bool isPacked = layout.isPacked(), isBatchMajor = layout.layout == CUDNN_RNN_DATA_LAYOUT_BATCH_MAJOR_UNPACKED;
  const int width = layout.vectorSize, sequences = size(), longest = steps();
  const int rowsPerStep = isBatchMajor ? 1 : sequences, rowsPerSequence = isBatchMajor ? layout.steps : 1;
  const int *order = orderOnDevice_.data(), *firstRows = firstRowsOnDevice_.data();
  inPrecisionOf(padded, [&]<class Real>() {
    const Elements<Real> users(padded), own(packedTable);
    const Real filling = fillingOf(layout);
    forEachIndex(handle_, padded.count(), [=] __device__(unsigned index) {
      const int column = index % width, rank = index / width % sequences, step = index / width / sequences;
      const int row = step < longest ? firstRows[step] + rank : 0;
      const bool runs = step < longest && row < firstRows[step + 1];
      const int usersRow = isPacked ? row : step * rowsPerStep + order[rank] * rowsPerSequence;
      if (packs && runs) own.store(row * width + column, users[usersRow * width + column]);
      if (!packs && (runs || !isPacked))
        users.store(usersRow * width + column, runs ? own[row * width + column] : filling);
    });
  });
}

void Batch::moveStates(const Tensor& states, int pass, const Tensor& table, bool loads, double filling) const {
  const unsigned running = steps() > 0 ? firstRows_[1] * table.size[1] : 0;
  const int width = table.size[1], first = pass * states.stride[0];
  const int sequenceStride = states.stride[1], unitStride = states.stride[2];
  const int* order = orderOnDevice_.data();
  inPrecisionOf(table, [&]<class Real>() {
    const Elements<Real> users(states), own(table);
    const Real ofEmpty = filling;
    forEachIndex(handle_, table.count(), [=] __device__(unsigned index) {
      const int offset = first + order[index / width] * sequenceStride + index % width * unitStride;
      loads ? own.store(index, users[offset]) : users.store(offset, index < running ? own[index] : ofEmpty);
    });
  });
}

void Batch::pack(const Sequences& layout, const void* data, const Tensor& table) const {
  moveSequences(layout, data, table, true);
}

void Batch::unpack(const Tensor& table, const Sequences& layout, void* data) const {
  moveSequences(layout, data, table, false);
}

void Batch::loadStates(const Tensor& states, int pass, const Tensor& table) const {
  states.address == nullptr ? clear(handle_, table) : moveStates(states, pass, table, true, 0);
}

void Batch::storeStates(const Tensor& table, const Tensor& states, int pass, const Sequences& layout) const {
  if (states.address != nullptr) moveStates(states, pass, table, false, fillingOf(layout));
}

}  // namespace cocl::dnn
