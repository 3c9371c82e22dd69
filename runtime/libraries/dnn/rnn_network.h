// A recurrent network: its descriptor, and where its weights lie.
#pragma once

#include "runtime/libraries/dnn/tensor.h"

struct cudnnRNNStruct {
  cudnnRNNAlgo_t algo = CUDNN_RNN_ALGO_STANDARD;
  cudnnRNNMode_t cell = CUDNN_RNN_RELU;
  cudnnRNNBiasMode_t biasMode = CUDNN_RNN_DOUBLE_BIAS;
  cudnnDirectionMode_t direction = CUDNN_UNIDIRECTIONAL;
  cudnnRNNInputMode_t inputMode = CUDNN_LINEAR_INPUT;
  cudnnDataType_t type = CUDNN_DATA_FLOAT;
  cudnnDataType_t computeType = CUDNN_DATA_FLOAT;
  cudnnMathType_t mathType = CUDNN_DEFAULT_MATH;
  int inputSize = 0;  // cuDNN 7's functions take this and the type from their tensors.
  int hiddenSize = 0;
  int projectionSize = 0;  // The hidden size, if there is no projection.
  int layers = 0;
  cudnnDropoutDescriptor_t dropout = nullptr;
  unsigned flags = 0;

  struct Clipping {
    cudnnRNNClipMode_t mode = CUDNN_RNN_CLIP_NONE;
    cudnnNanPropagation_t nans = CUDNN_NOT_PROPAGATE_NAN;
    double least = 0;
    double greatest = 0;
  } clipping{};
};

namespace cocl::dnn {

// The network's arrays are tensors of two dimensions, with a row for each vector. An absent one has no columns.
Tensor table(cudnnDataType_t type, int64_t rows, int64_t columns, const void* address = nullptr);
Tensor rowsOf(Tensor table, int first, int count);
Tensor columnsOf(Tensor table, int first, int count);
inline bool isPresent(const Tensor& table) { return table.size[1] > 0; }

// Those of one pass. The matrices have a row, and the biases a column, for each unit of each gate.
struct Weights {
  Tensor input, recurrent, projection;
  Tensor inputBias, recurrentBias;
};

// A pass is one direction of one layer, which NVIDIA calls a pseudo-layer.
struct Network : cudnnRNNStruct {
  explicit Network(const cudnnRNNStruct* desc);
  Network(const cudnnRNNStruct* desc, cudnnDataType_t elementType, int inputs);

  [[nodiscard]] int gates() const { return cell == CUDNN_LSTM ? 4 : cell == CUDNN_GRU ? 3 : 1; }
  [[nodiscard]] int gateUnits() const { return gates() * hiddenSize; }
  [[nodiscard]] int directions() const { return direction == CUDNN_BIDIRECTIONAL ? 2 : 1; }
  [[nodiscard]] int passes() const { return layers * directions(); }
  [[nodiscard]] int outputSize() const { return directions() * projectionSize; }
  [[nodiscard]] int inputSizeOf(int layer) const { return layer == 0 ? inputSize : outputSize(); }
  [[nodiscard]] bool projects() const { return projectionSize < hiddenSize; }
  [[nodiscard]] cudnnDataType_t precision() const { return precisionOf(type); }

  [[nodiscard]] size_t weightBytes() const;
  [[nodiscard]] Weights weightsOf(int pass, const void* space) const;
  // Gives the space back, if it holds all the weights.
  const void* checkedWeights(const void* space, size_t bytes) const;
  const void* checkedWeights(const void* space, const cudnnFilterStruct* desc) const;
};

}  // namespace cocl::dnn
