// The three passes over a recurrent network, in the one form that all entry points come to.
#pragma once

#include <optional>

#include "runtime/libraries/dnn/rnn_batch.h"

namespace cocl::dnn {

struct SequenceOperand {
  Sequences layout;
  const void* data;
};

// Null stands for zeros in an input, and for an output that is not wanted.
struct StateOperand {
  const Layout* desc;
  const void* data;
};

struct States {
  StateOperand hidden, cell;
};

// The user's memory in which training keeps what the backward passes need.
struct ReserveSpace {
  const void* data;
  size_t bytes;
};

// Enough for sequences of any lengths up to the layout's.
size_t reserveBytesFor(const Network& net, const Sequences& x);

// Without a reserve space this is inference, which has no dropout.
void runForward(const Handle& handle, const Network& net, const void* weights, const SequenceOperand& x,
                const States& initial, const SequenceOperand& y, const States& final,
                std::optional<ReserveSpace> reserve);

void runBackwardData(const Handle& handle, const Network& net, const void* weights, const SequenceOperand& dy,
                     const States& dFinal, const SequenceOperand& dx, const States& dInitial, ReserveSpace reserve);

// Adds to the gradients, after runBackwardData.
void runBackwardWeights(const Handle& handle, const Network& net, const Sequences& x, const void* dWeights,
                        ReserveSpace reserve);

}  // namespace cocl::dnn
