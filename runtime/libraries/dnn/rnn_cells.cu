// A thread computes one unit of one sequence. In NVIDIA's order an LSTM's gates are input, forget, candidate and
// output, and a GRU's are reset, update and candidate.
#include "runtime/libraries/dnn/kernels.cuh"
#include "runtime/libraries/dnn/rnn_cells.h"

namespace cocl::dnn {
namespace {

template <class Real>
__device__ Real sigmoid(Real x) {
  return 1 / (1 + exp(-x));
}

// As in NVIDIA's, an LSTM's cell state is clipped wherever it is read. The state that the user gets is not.
template <class Real>
class Clipper {
 public:
  explicit Clipper(const cudnnRNNStruct::Clipping& clipping)
      : clips_(clipping.mode == CUDNN_RNN_CLIP_MINMAX),
        propagatesNans_(clipping.nans == CUDNN_PROPAGATE_NAN),
        least_(clipping.least),
        greatest_(clipping.greatest) {}

  __device__ Real operator()(Real x) const {
    return clips_ ? smaller(larger(least_, x, propagatesNans_), greatest_, true) : x;
  }
  __device__ bool passes(Real x) const { return !clips_ || !(x < least_ || x > greatest_); }

 private:
  bool clips_, propagatesNans_;
  Real least_, greatest_;
};

template <class Real>
class Bias {
 public:
  explicit Bias(const Tensor& table) : elements_(table), isPresent_(isPresent(table)) {}
  __device__ Real operator[](int unit) const { return isPresent_ ? elements_[unit] : 0; }

 private:
  Elements<Real> elements_;
  bool isPresent_;
};

template <class Real>
void forward(const Handle& handle, const Network& net, const Weights& weights, const ForwardStep& step) {
  const Record& record = step.record;
  const cudnnRNNMode_t kind = net.cell;
  const int units = net.hiddenSize, gateUnits = net.gateUnits(), states = net.projectionSize;
  const int outputStride = step.output.stride[0];
  const bool saves = isPresent(record.previousHidden), projects = net.projects();
  const Bias<Real> inputBias(weights.inputBias), recurrentBias(weights.recurrentBias);
  const Clipper<Real> clip(net.clipping);
  const Elements<Real> hidden(step.hidden), previousHidden(record.previousHidden);
  const Elements<Real> result(projects ? record.unprojected : step.output);
  const Real* products = step.recurrentProduct.as<Real>();
  Real *allGates = record.gates.as<Real>(), *cellExtra = record.cellExtra.as<Real>(), *cell = step.cell.as<Real>();

  forEachIndex(handle, record.gates.size[0] * units, [=] __device__(unsigned index) {
    const int row = index / units, unit = index % units;
    const auto gate = [&](int g) -> Real& { return allGates[row * gateUnits + g * units + unit]; };
    const auto fromInput = [&](int g) { return gate(g) + inputBias[g * units + unit]; };
    const auto fromState = [&](int g) {
      return products[row * gateUnits + g * units + unit] + recurrentBias[g * units + unit];
    };
    const auto sum = [&](int g) { return fromInput(g) + fromState(g); };
    if (saves && unit < states) previousHidden.store(row * states + unit, hidden[row * states + unit]);

    Real value;
    if (kind == CUDNN_LSTM) {
      const Real input = sigmoid(sum(0)), forget = sigmoid(sum(1)), candidate = tanh(sum(2)), output = sigmoid(sum(3));
      gate(0) = input, gate(1) = forget, gate(2) = candidate, gate(3) = output;
      if (saves) cellExtra[index] = cell[index];
      cell[index] = forget * clip(cell[index]) + input * candidate;
      value = output * tanh(clip(cell[index]));
    } else if (kind == CUDNN_GRU) {
      const Real reset = sigmoid(sum(0)), update = sigmoid(sum(1)),
                 candidate = tanh(fromInput(2) + reset * fromState(2));
      gate(0) = reset, gate(1) = update, gate(2) = candidate;
      if (saves) cellExtra[index] = fromState(2);
      value = (1 - update) * candidate + update * hidden[index];
    } else {
      gate(0) = sum(0);
      value = kind == CUDNN_RNN_TANH ? tanh(gate(0)) : larger<Real>(0, gate(0), true);
    }
    result.store(projects ? index : row * outputStride + unit, value);
    if (!projects) hidden.store(index, value);
  });
}

template <class Real>
void backward(const Handle& handle, const Network& net, const BackwardStep& step) {
  const Record& record = step.record;
  const cudnnRNNMode_t kind = net.cell;
  const int units = net.hiddenSize, gateUnits = net.gateUnits(), outputStride = step.dOutput.stride[0];
  const bool projects = net.projects();
  const Clipper<Real> clip(net.clipping);
  const Elements<Real> previousHidden(record.previousHidden);
  const Elements<Real> dInputSums(record.dInputSums), dRecurrentSums(record.dRecurrentSums);
  const Real *allGates = record.gates.as<Real>(), *cellExtra = record.cellExtra.as<Real>();
  const Real* dOutput = step.dOutput.as<Real>();
  Real *dHidden = step.dHidden.as<Real>(), *dCell = step.dCell.as<Real>();

  forEachIndex(handle, record.gates.size[0] * units, [=] __device__(unsigned index) {
    const int row = index / units, unit = index % units;
    const auto offset = [&](int g) { return row * gateUnits + g * units + unit; };
    const auto gate = [&](int g) { return allGates[offset(g)]; };
    const Real dValue = dHidden[index] + (projects ? 0 : dOutput[row * outputStride + unit]);

    if (kind == CUDNN_LSTM) {
      const Real input = gate(0), forget = gate(1), candidate = gate(2), output = gate(3), previous = cellExtra[index];
      const Real state = forget * clip(previous) + input * candidate, squashed = tanh(clip(state));
      const Real dState = dCell[index] + (clip.passes(state) ? dValue * output * (1 - squashed * squashed) : 0);
      dInputSums.store(offset(0), dState * candidate * input * (1 - input));
      dInputSums.store(offset(1), dState * clip(previous) * forget * (1 - forget));
      dInputSums.store(offset(2), dState * input * (1 - candidate * candidate));
      dInputSums.store(offset(3), dValue * squashed * output * (1 - output));
      dCell[index] = clip.passes(previous) ? dState * forget : 0;
    } else if (kind == CUDNN_GRU) {
      const Real reset = gate(0), update = gate(1), candidate = gate(2);
      const Real dCandidate = dValue * (1 - update) * (1 - candidate * candidate);
      const Real dSums[] = {dCandidate * cellExtra[index] * reset * (1 - reset),
                            dValue * (previousHidden[index] - candidate) * update * (1 - update), dCandidate};
      for (int g = 0; g < 3; ++g) {
        dInputSums.store(offset(g), dSums[g]);
        dRecurrentSums.store(offset(g), g == 2 ? dSums[g] * reset : dSums[g]);
      }
      dHidden[index] = dValue * update;
    } else {
      // As in NVIDIA's, ReLU has a slope of 1 at 0.
      const Real sum = gate(0), squashed = tanh(sum);
      dInputSums.store(offset(0), kind == CUDNN_RNN_TANH ? dValue * (1 - squashed * squashed) : sum >= 0 ? dValue : 0);
    }
  });
}

}  // namespace

void stepForward(const Handle& handle, const Network& net, const Weights& weights, const ForwardStep& step) {
  inPrecisionOf(step.hidden, [&]<class Real>() { forward<Real>(handle, net, weights, step); });
}

void stepBackward(const Handle& handle, const Network& net, const BackwardStep& step) {
  inPrecisionOf(step.dHidden, [&]<class Real>() { backward<Real>(handle, net, step); });
}

}  // namespace cocl::dnn
