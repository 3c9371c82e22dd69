// NVIDIA's layout of weights has the matrices of all passes, and then the biases of all passes, without gaps.
#include "runtime/libraries/dnn/rnn_network.h"

#include <climits>

using namespace cocl::dnn;

namespace cocl::dnn {
namespace {

Weights shapesOf(const Network& net, int pass) {
  const int layer = pass / net.directions();
  const bool skipsInput = layer == 0 && net.inputMode == CUDNN_SKIP_INPUT;
  const auto bias = [&](cudnnRNNBiasMode_t alone) {
    return table(net.type, 1, net.biasMode == alone || net.biasMode == CUDNN_RNN_DOUBLE_BIAS ? net.gateUnits() : 0);
  };
  return {table(net.type, net.gateUnits(), skipsInput ? 0 : net.inputSizeOf(layer)),
          table(net.type, net.gateUnits(), net.projectionSize),
          table(net.type, net.projectionSize, net.projects() ? net.hiddenSize : 0), bias(CUDNN_RNN_SINGLE_INP_BIAS),
          bias(CUDNN_RNN_SINGLE_REC_BIAS)};
}

size_t denseBytes(const Tensor& table) { return table.count() * bytesOf(table.type); }

size_t matrixBytesBefore(const Network& net, int end) {
  size_t bytes = 0;
  for (int pass = 0; pass < end; ++pass) {
    const Weights shapes = shapesOf(net, pass);
    bytes += denseBytes(shapes.input) + denseBytes(shapes.recurrent) + denseBytes(shapes.projection);
  }
  return bytes;
}

size_t bytesBeforeBiasesOf(const Network& net, int pass) {
  const Weights shapes = shapesOf(net, 0);
  return matrixBytesBefore(net, net.passes()) +
         pass * (denseBytes(shapes.inputBias) + denseBytes(shapes.recurrentBias));
}

void layEndToEnd(std::initializer_list<Tensor*> tables, const void* space, size_t offset) {
  for (Tensor* table : tables) {
    table->address = const_cast<char*>(static_cast<const char*>(space)) + offset;
    offset += denseBytes(*table);
  }
}

}  // namespace

Tensor table(cudnnDataType_t type, int64_t rows, int64_t columns, const void* address) {
  if (columns > INT_MAX || rows * columns > INT_MAX) unsupported("a recurrent network with an array of 2^31 elements");
  Layout layout{type, 2};
  layout.size[0] = static_cast<int>(rows);
  layout.size[1] = static_cast<int>(columns);
  return {packed(layout), const_cast<void*>(address)};
}

Tensor rowsOf(Tensor table, int first, int count) {
  table.address = table.as<char>() + bytesOf(table.type) * first * table.stride[0];
  table.size[0] = count;
  return table;
}

Tensor columnsOf(Tensor table, int first, int count) {
  table.address = table.as<char>() + bytesOf(table.type) * first * table.stride[1];
  table.size[1] = count;
  return table;
}

Network::Network(const cudnnRNNStruct* desc) : Network(desc, at(desc).type, at(desc).inputSize) {}

Network::Network(const cudnnRNNStruct* desc, cudnnDataType_t elementType, int inputs) : cudnnRNNStruct(at(desc)) {
  type = elementType;
  inputSize = inputs;
  require(layers > 0 && inputSize > 0 && (inputMode == CUDNN_LINEAR_INPUT || inputSize == hiddenSize));
  const Tensor units = table(type, 4, hiddenSize);
  requireComputeType(computeType, realLayoutOf(&units));
}

size_t Network::weightBytes() const { return bytesBeforeBiasesOf(*this, passes()); }

Weights Network::weightsOf(int pass, const void* space) const {
  Weights weights = shapesOf(*this, pass);
  layEndToEnd({&weights.input, &weights.recurrent, &weights.projection}, space, matrixBytesBefore(*this, pass));
  layEndToEnd({&weights.inputBias, &weights.recurrentBias}, space, bytesBeforeBiasesOf(*this, pass));
  return weights;
}

const void* Network::checkedWeights(const void* space, size_t bytes) const {
  require(space != nullptr && bytes >= weightBytes());
  return space;
}

const void* Network::checkedWeights(const void* space, const cudnnFilterStruct* desc) const {
  require(layoutOf(desc).type == type);
  return checkedWeights(space, desc->bytes());
}

}  // namespace cocl::dnn

namespace {

struct Part {
  Tensor matrix, bias;
};

// The numbers go through the gates' input matrices, then their recurrent ones, and end with an LSTM's projection.
Part partOf(const Network& net, int pass, int number, const void* space) {
  require(pass >= 0 && pass < net.passes() && number >= 0 && number < 2 * net.gates() + (net.cell == CUDNN_LSTM));
  const Weights weights = net.weightsOf(pass, space);
  if (number == 2 * net.gates()) return {weights.projection, table(net.type, 1, 0)};
  const bool isRecurrent = number >= net.gates();
  const int first = number % net.gates() * net.hiddenSize;
  const Tensor& bias = isRecurrent ? weights.recurrentBias : weights.inputBias;
  return {rowsOf(isRecurrent ? weights.recurrent : weights.input, first, net.hiddenSize),
          table(net.type, net.hiddenSize, isPresent(bias) ? 1 : 0, columnsOf(bias, first, net.hiddenSize).address)};
}

// NVIDIA describes a part with three dimensions, and an absent one with none.
void tellPart(const Tensor& part, Layout* desc, void** address) {
  tell(address, isPresent(part) ? part.address : nullptr);
  tell(desc,
       isPresent(part) ? packed({part.type, 3, {1, part.size[0], part.size[1], 1, 1, 1, 1, 1}}) : Layout{part.type});
}

Network networkFor(cudnnHandle_t handle, cudnnRNNDescriptor_t desc, cudnnTensorDescriptor_t xDesc,
                   cudnnDataType_t type) {
  require(handle != nullptr);
  return {desc, type, layoutOf(xDesc).size[1]};
}

}  // namespace

cudnnStatus_t cudnnGetRNNWeightSpaceSize(cudnnHandle_t handle, cudnnRNNDescriptor_t desc, size_t* weightBytes) {
  return guarded([&] {
    require(handle != nullptr);
    at(weightBytes) = Network(desc).weightBytes();
  });
}

cudnnStatus_t cudnnGetRNNWeightParams(cudnnHandle_t handle, cudnnRNNDescriptor_t desc, int32_t pseudoLayer,
                                      size_t weightBytes, const void* w, int32_t matrix,
                                      cudnnTensorDescriptor_t matrixDesc, void** matrixAddress,
                                      cudnnTensorDescriptor_t biasDesc, void** biasAddress) {
  return guarded([&] {
    const Network net(desc);
    require(handle != nullptr && weightBytes >= net.weightBytes());
    const Part part = partOf(net, pseudoLayer, matrix, w);
    tellPart(part.matrix, matrixDesc, matrixAddress);
    tellPart(part.bias, biasDesc, biasAddress);
  });
}

cudnnStatus_t cudnnGetRNNParamsSize(cudnnHandle_t handle, cudnnRNNDescriptor_t desc, cudnnTensorDescriptor_t xDesc,
                                    size_t* bytes, cudnnDataType_t type) {
  return guarded([&] { at(bytes) = networkFor(handle, desc, xDesc, type).weightBytes(); });
}

cudnnStatus_t cudnnGetRNNLinLayerMatrixParams(cudnnHandle_t handle, cudnnRNNDescriptor_t desc, int pseudoLayer,
                                              cudnnTensorDescriptor_t xDesc, cudnnFilterDescriptor_t wDesc,
                                              const void* w, int matrix, cudnnFilterDescriptor_t matrixDesc,
                                              void** address) {
  return guarded([&] {
    const Network net = networkFor(handle, desc, xDesc, layoutOf(wDesc).type);
    tellPart(partOf(net, pseudoLayer, matrix, w).matrix, matrixDesc, &at(address));
  });
}

cudnnStatus_t cudnnGetRNNLinLayerBiasParams(cudnnHandle_t handle, cudnnRNNDescriptor_t desc, int pseudoLayer,
                                            cudnnTensorDescriptor_t xDesc, cudnnFilterDescriptor_t wDesc, const void* w,
                                            int matrix, cudnnFilterDescriptor_t biasDesc, void** address) {
  return guarded([&] {
    const Network net = networkFor(handle, desc, xDesc, layoutOf(wDesc).type);
    tellPart(partOf(net, pseudoLayer, matrix, w).bias, biasDesc, &at(address));
  });
}
