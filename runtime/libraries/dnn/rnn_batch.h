// A batch of sequences, as the user lays it out and as a recurrent network works on it.
#pragma once

#include <vector>

#include "runtime/libraries/dnn/rnn_network.h"
#include "runtime/libraries/dnn/uploaded.h"

struct cudnnRNNDataStruct {
  cudnnDataType_t type = CUDNN_DATA_FLOAT;
  cudnnRNNDataLayout_t layout = CUDNN_RNN_DATA_LAYOUT_SEQ_MAJOR_PACKED;
  int steps = 0;
  int vectorSize = 0;
  std::vector<int> lengths;
  uint64_t filling = 0;  // The bytes of the element that an output has after the end of a sequence.

  [[nodiscard]] int batch() const { return static_cast<int>(lengths.size()); }
  [[nodiscard]] bool isPacked() const { return layout == CUDNN_RNN_DATA_LAYOUT_SEQ_MAJOR_PACKED; }
};

namespace cocl::dnn {

using Sequences = cudnnRNNDataStruct;

// The network works on packed tables: the sequences are sorted from the longest, and each step has a row for each that
// still runs. So a step is a block of rows, and no work is spent on padding.
class Batch {
 public:
  Batch(const Handle& handle, const Sequences& sequences);

  [[nodiscard]] int size() const { return static_cast<int>(order_.size()); }
  [[nodiscard]] int steps() const { return static_cast<int>(firstRows_.size()) - 1; }
  [[nodiscard]] int rows() const { return firstRows_.back(); }
  [[nodiscard]] Tensor rowsAt(int step, const Tensor& table) const {
    return rowsOf(table, firstRows_[step], firstRows_[step + 1] - firstRows_[step]);
  }

  void pack(const Sequences& layout, const void* data, const Tensor& table) const;
  void unpack(const Tensor& table, const Sequences& layout, void* data) const;

  // Between one pass's part of the user's states, and a table with a row for each sequence. Null states are zeros.
  // As in NVIDIA's, the state that an empty sequence ends with is padding, and gets the layout's filling.
  void loadStates(const Tensor& states, int pass, const Tensor& table) const;
  void storeStates(const Tensor& table, const Tensor& states, int pass, const Sequences& layout) const;

 private:
  void moveSequences(const Sequences& layout, const void* data, const Tensor& table, bool packs) const;
  void moveStates(const Tensor& states, int pass, const Tensor& table, bool loads, double filling) const;

  const Handle& handle_;
  std::vector<int> order_, firstRows_;
  Uploaded orderOnDevice_, firstRowsOnDevice_;
};

}  // namespace cocl::dnn
