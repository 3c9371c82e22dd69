// What a recurrent cell does in one step, between the matrix products. Every table has a row for each sequence that
// runs.
#pragma once

#include "runtime/libraries/dnn/handle.h"
#include "runtime/libraries/dnn/rnn_network.h"

namespace cocl::dnn {

// What one pass leaves for the backward passes. A table that a product reads has the network's type, so that halves
// reach the matrix units. The others have its precision.
struct Record {
  Tensor gates;  // First the product with the input, and then the gates' values, or a plain cell's sum.
  Tensor previousHidden;
  Tensor cellExtra;    // An LSTM's previous cell state, or the recurrent term that a GRU's reset gate scales.
  Tensor unprojected;  // Only with a projection.

  // The gradients of the sums that go into the gates. The two are one table, except in a GRU.
  Tensor dInputSums, dRecurrentSums;
  Tensor dProjected;
};

struct ForwardStep {
  Record record;  // Inference has only the gates and what is unprojected.
  Tensor recurrentProduct;
  Tensor hidden, cell;  // The states, which are updated. With a projection, `hidden` is only read.
  Tensor output;        // Not written if there is a projection.
};

struct BackwardStep {
  Record record;
  // Their sum is the gradient of the cell's result, or `dHidden` alone if there is a projection. A GRU leaves in
  // `dHidden` what reaches the previous state without going through a gate.
  Tensor dHidden, dOutput;
  Tensor dCell;  // Updated.
};

void stepForward(const Handle& handle, const Network& net, const Weights& weights, const ForwardStep& step);
void stepBackward(const Handle& handle, const Network& net, const BackwardStep& step);

}  // namespace cocl::dnn
