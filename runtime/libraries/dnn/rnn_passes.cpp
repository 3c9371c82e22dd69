// A pass multiplies by its input weights once for all steps, and by its recurrent weights once in each step.
#include "runtime/libraries/dnn/rnn_passes.h"

#include <numeric>

#include "runtime/libraries/blas/algebra.h"
#include "runtime/libraries/dnn/dropout.h"
#include "runtime/libraries/dnn/rnn_cells.h"
#include "runtime/libraries/dnn/tensor_ops.h"

namespace cocl::dnn {
namespace {

blas::Matrix matrixOf(const Tensor& table) {
  return {.data = table.address,
          .type = blasTypeOf(table.type),
          .rows = table.size[0],
          .columns = table.size[1],
          .rowStep = table.stride[0],
          .columnStep = table.stride[1]};
}

Tensor transposed(Tensor table) {
  std::swap(table.size[0], table.size[1]);
  std::swap(table.stride[0], table.stride[1]);
  return table;
}

// c = a b + kept c
void multiply(const Handle& handle, const Tensor& a, const Tensor& b, const Tensor& c, double kept = 0) {
  blas::multiply(handle.stream, blas::kOne, matrixOf(a), matrixOf(b), {kept}, matrixOf(c));
}

// Hands out tables one after another. Without memory it only counts their bytes.
class Arena {
 public:
  explicit Arena(const void* memory = nullptr) : start_(reinterpret_cast<uintptr_t>(memory)) {}

  Tensor take(cudnnDataType_t type, int64_t rows, int64_t columns) {
    constexpr size_t kAlignment = 256;
    const Tensor taken =
        table(type, rows, columns, reinterpret_cast<void*>(start_ + bytes_));  // NOLINT(performance-no-int-to-ptr)
    bytes_ += (taken.count() * bytesOf(type) + kAlignment - 1) / kAlignment * kAlignment;
    return taken;
  }
  [[nodiscard]] size_t bytes() const { return bytes_; }

 private:
  uintptr_t start_;
  size_t bytes_ = 0;
};

struct ScratchTable : Tensor {
  ScratchTable(const Handle& handle, cudnnDataType_t type, int rows, int columns)
      : Tensor(table(type, rows, columns)), memory(handle.stream, count() * bytesOf(type)) {
    address = memory.data();
  }
  Scratch memory;
};

struct Reserve {
  Reserve(const Network& net, int64_t rows, const void* memory) {
    Arena arena(memory);
    for (int layer = 0; layer < net.layers; ++layer) {
      inputs.push_back(arena.take(net.type, rows, net.inputSizeOf(layer)));
      masks.push_back(arena.take(CUDNN_DATA_UINT8, rows, layer > 0 ? net.outputSize() : 0).as<bool>());
    }
    for (int pass = 0; pass < net.passes(); ++pass) {
      Record& record = records.emplace_back();
      record.gates = arena.take(net.precision(), rows, net.gateUnits());
      record.previousHidden = arena.take(net.type, rows, net.projectionSize);
      record.cellExtra = arena.take(net.precision(), rows, net.gates() > 1 ? net.hiddenSize : 0);
      record.unprojected = arena.take(net.type, rows, net.projects() ? net.hiddenSize : 0);
      record.dInputSums = arena.take(net.type, rows, net.gateUnits());
      record.dRecurrentSums = net.cell == CUDNN_GRU ? arena.take(net.type, rows, net.gateUnits()) : record.dInputSums;
      record.dProjected = arena.take(net.type, rows, net.projects() ? net.projectionSize : 0);
    }
    bytes = arena.bytes();
  }

  Reserve(const Network& net, const Sequences& x, ReserveSpace space)
      : Reserve(net, std::accumulate(x.lengths.begin(), x.lengths.end(), int64_t{0}), space.data) {
    require(space.data != nullptr && space.bytes >= bytes);
  }

  // Of each layer. An input is kept as dropout left it.
  std::vector<Tensor> inputs;
  std::vector<bool*> masks;
  std::vector<Record> records;
  size_t bytes = 0;
};

void requireInput(const Network& net, const Sequences& x) {
  require(x.steps > 0 && x.type == net.type && x.vectorSize == net.inputSize);
  table(x.type, int64_t{x.steps} * x.batch(), x.vectorSize);
}

// The checked operands of a pass over the data.
struct Run {
  Run(const Handle& handle, const Network& net, const void* weights, const SequenceOperand& x, const States& given,
      const SequenceOperand& y, const States& made, Sequences resultLayout)
      : handle(handle),
        net(net),
        weights(weights),
        result(std::move(resultLayout)),
        givenHidden(statesOf(given.hidden, x.layout, net.projectionSize)),
        madeHidden(statesOf(made.hidden, x.layout, net.projectionSize)),
        givenCell(statesOf(given.cell, x.layout, cellSize())),
        madeCell(statesOf(made.cell, x.layout, cellSize())),
        batch(handle, checkedPair(x, y)) {}

  [[nodiscard]] Tensor statesOf(StateOperand states, const Sequences& x, int size) const {
    if (states.data == nullptr || size == 0) return {};
    const Tensor tensor = tensorOf(states.desc, states.data);
    requireAlike(tensor, {{net.type, 3, {net.passes(), x.batch(), size, 1, 1, 1, 1, 1}}});
    return tensor;
  }

  [[nodiscard]] Sequences checkedPair(const SequenceOperand& x, const SequenceOperand& y) const {
    requireInput(net, x.layout);
    require(x.data != nullptr && y.data != nullptr && y.layout.lengths == x.layout.lengths);
    require(y.layout.type == net.type && y.layout.vectorSize == net.outputSize());
    return x.layout;
  }

  [[nodiscard]] int cellSize() const { return net.cell == CUDNN_LSTM ? net.hiddenSize : 0; }
  [[nodiscard]] float dropout() const { return net.dropout != nullptr ? net.dropout->probability : 0; }
  // The step that a pass takes after `count` others.
  [[nodiscard]] int stepOf(int pass, int count) const {
    return pass % net.directions() == 0 ? count : batch.steps() - 1 - count;
  }
  [[nodiscard]] Tensor shareOf(int pass, const Tensor& output) const {
    return columnsOf(output, pass % net.directions() * net.projectionSize, net.projectionSize);
  }
  [[nodiscard]] Record recordAt(int step, Record record) const {
    for (Tensor* table : {&record.gates, &record.previousHidden, &record.cellExtra, &record.unprojected,
                          &record.dInputSums, &record.dRecurrentSums, &record.dProjected})
      *table = batch.rowsAt(step, *table);
    return record;
  }

  const Handle& handle;
  const Network& net;
  const void* weights;
  Sequences result;  // The layout of the sequences that it writes.
  Tensor givenHidden, madeHidden, givenCell, madeCell;
  Batch batch;
};

void forwardPass(const Run& run, int pass, const Tensor& input, const Record& record, const Tensor& output) {
  const auto& [handle, net, batch] = std::tie(run.handle, run.net, run.batch);
  const Weights weights = net.weightsOf(pass, run.weights);
  if (isPresent(weights.input)) {
    multiply(handle, input, transposed(weights.input), record.gates);
  } else {
    for (int gate = 0; gate < net.gates(); ++gate)
      transform(handle, input, columnsOf(record.gates, gate * net.hiddenSize, net.hiddenSize));
  }

  const ScratchTable hidden(handle, net.type, batch.size(), net.projectionSize);
  const ScratchTable cell(handle, net.precision(), batch.size(), run.cellSize());
  const ScratchTable product(handle, net.precision(), batch.size(), net.gateUnits());
  batch.loadStates(run.givenHidden, pass, hidden);
  batch.loadStates(run.givenCell, pass, cell);
  for (int count = 0; count < batch.steps(); ++count) {
    const int time = run.stepOf(pass, count);
    const Tensor outputs = batch.rowsAt(time, run.shareOf(pass, output));
    const int rows = outputs.size[0];
    const ForwardStep step{run.recordAt(time, record), rowsOf(product, 0, rows), rowsOf(hidden, 0, rows), cell,
                           outputs};
    multiply(handle, step.hidden, transposed(weights.recurrent), step.recurrentProduct);
    stepForward(handle, net, weights, step);
    if (!net.projects()) continue;
    multiply(handle, step.record.unprojected, transposed(weights.projection), step.hidden);
    transform(handle, step.hidden, outputs);
  }
  batch.storeStates(hidden, run.madeHidden, pass, run.result);
  batch.storeStates(cell, run.madeCell, pass, run.result);
}

// Adds to `dInput`.
void backwardPass(const Run& run, int pass, const Tensor& dOutput, const Record& record, const Tensor& dInput) {
  const auto& [handle, net, batch] = std::tie(run.handle, run.net, run.batch);
  const Weights weights = net.weightsOf(pass, run.weights);
  const ScratchTable dHidden(handle, net.precision(), batch.size(), net.projectionSize);
  const ScratchTable dCell(handle, net.precision(), batch.size(), run.cellSize());
  const ScratchTable dUnprojected(handle, net.precision(), batch.size(), record.unprojected.size[1]);
  batch.loadStates(run.givenHidden, pass, dHidden);
  batch.loadStates(run.givenCell, pass, dCell);
  for (int count = batch.steps() - 1; count >= 0; --count) {
    const int time = run.stepOf(pass, count);
    const Tensor dOutputs = batch.rowsAt(time, run.shareOf(pass, dOutput)),
                 dStates = rowsOf(dHidden, 0, dOutputs.size[0]);
    BackwardStep step{run.recordAt(time, record), dStates, dOutputs, dCell};
    if (net.projects()) {
      transform(handle, dOutputs, dStates, {1, 1});
      transform(handle, dStates, step.record.dProjected);
      step.dHidden = rowsOf(dUnprojected, 0, dStates.size[0]);
      multiply(handle, step.record.dProjected, weights.projection, step.dHidden);
    }
    stepBackward(handle, net, step);
    multiply(handle, step.record.dRecurrentSums, weights.recurrent, dStates, net.cell == CUDNN_GRU ? 1 : 0);
  }
  batch.storeStates(dHidden, run.madeHidden, pass, run.result);
  batch.storeStates(dCell, run.madeCell, pass, run.result);

  if (isPresent(weights.input)) return multiply(handle, record.dInputSums, weights.input, dInput, 1);
  for (int gate = 0; gate < net.gates(); ++gate)
    transform(handle, columnsOf(record.dInputSums, gate * net.hiddenSize, net.hiddenSize), dInput, {1, 1});
}

void train(const Run& run, const SequenceOperand& x, const Reserve& reserve, const Tensor& y) {
  const Network& net = run.net;
  run.batch.pack(x.layout, x.data, reserve.inputs[0]);
  for (int layer = 0; layer < net.layers; ++layer) {
    const Tensor& input = reserve.inputs[layer];
    if (layer > 0 && run.dropout() > 0) {
      drawMask(run.handle, *net.dropout, input.count(), reserve.masks[layer]);
      applyMask(run.handle, run.dropout(), input, input, reserve.masks[layer]);
    }
    for (int pass = layer * net.directions(); pass < (layer + 1) * net.directions(); ++pass)
      forwardPass(run, pass, input, reserve.records[pass], layer + 1 < net.layers ? reserve.inputs[layer + 1] : y);
  }
}

void infer(const Run& run, const SequenceOperand& x, const Tensor& y) {
  const Network& net = run.net;
  const int rows = run.batch.rows();
  const ScratchTable gates(run.handle, net.precision(), rows, net.gateUnits());
  const ScratchTable unprojected(run.handle, net.type, rows, net.projects() ? net.hiddenSize : 0);
  const Tensor none = table(net.type, rows, 0);
  for (int layer = 0; layer < net.layers; ++layer) {
    const ScratchTable input(run.handle, net.type, rows, net.inputSizeOf(layer));
    layer == 0 ? run.batch.pack(x.layout, x.data, input) : transform(run.handle, y, input);
    for (int pass = layer * net.directions(); pass < (layer + 1) * net.directions(); ++pass)
      forwardPass(run, pass, input, {gates, none, none, unprojected, none, none, none}, y);
  }
}

}  // namespace

size_t reserveBytesFor(const Network& net, const Sequences& x) {
  requireInput(net, x);
  return Reserve(net, int64_t{x.steps} * x.batch(), nullptr).bytes;
}

void runForward(const Handle& handle, const Network& net, const void* weights, const SequenceOperand& x,
                const States& initial, const SequenceOperand& y, const States& final,
                std::optional<ReserveSpace> reserve) {
  const Run run(handle, net, weights, x, initial, y, final, y.layout);
  const ScratchTable output(handle, net.type, run.batch.rows(), net.outputSize());
  reserve ? train(run, x, {net, x.layout, *reserve}, output) : infer(run, x, output);
  run.batch.unpack(output, y.layout, const_cast<void*>(y.data));
}

void runBackwardData(const Handle& handle, const Network& net, const void* weights, const SequenceOperand& dy,
                     const States& dFinal, const SequenceOperand& dx, const States& dInitial, ReserveSpace reserve) {
  Sequences paddedWithZeros = dx.layout;
  paddedWithZeros.filling = 0;
  const Run run(handle, net, weights, dx, dFinal, dy, dInitial, paddedWithZeros);
  const Reserve kept(net, dx.layout, reserve);
  const ScratchTable dOutput(handle, net.precision(), run.batch.rows(), net.outputSize());
  run.batch.pack(dy.layout, dy.data, dOutput);
  for (int layer = net.layers - 1; layer >= 0; --layer) {
    const ScratchTable dInput(handle, net.precision(), run.batch.rows(), net.inputSizeOf(layer));
    clear(handle, dInput);
    for (int pass = layer * net.directions(); pass < (layer + 1) * net.directions(); ++pass)
      backwardPass(run, pass, dOutput, kept.records[pass], dInput);
    if (layer == 0) {
      run.batch.unpack(dInput, run.result, const_cast<void*>(dx.data));
    } else if (run.dropout() > 0) {
      applyMask(handle, run.dropout(), dInput, dOutput, kept.masks[layer]);
    } else {
      transform(handle, dInput, dOutput);
    }
  }
}

void runBackwardWeights(const Handle& handle, const Network& net, const Sequences& x, const void* dWeights,
                        ReserveSpace reserve) {
  requireInput(net, x);
  const Reserve kept(net, x, reserve);
  if (kept.inputs[0].count() == 0) return;
  const ScratchTable totals(handle, net.precision(), 1, net.gateUnits());
  const auto addColumnSums = [&](const Tensor& dSums, const Tensor& dBias) {
    if (!isPresent(dBias)) return;
    blas::sumRows(handle.stream, matrixOf(transposed(dSums)), matrixOf(transposed(totals)));
    transform(handle, totals, dBias, {1, 1});
  };
  for (int pass = 0; pass < net.passes(); ++pass) {
    const Weights gradients = net.weightsOf(pass, dWeights);
    const Record& record = kept.records[pass];
    if (isPresent(gradients.input))
      multiply(handle, transposed(record.dInputSums), kept.inputs[pass / net.directions()], gradients.input, 1);
    multiply(handle, transposed(record.dRecurrentSums), record.previousHidden, gradients.recurrent, 1);
    if (net.projects()) multiply(handle, transposed(record.dProjected), record.unprojected, gradients.projection, 1);
    addColumnSums(record.dInputSums, gradients.inputBias);
    addColumnSums(record.dRecurrentSums, gradients.recurrentBias);
  }
}

}  // namespace cocl::dnn
