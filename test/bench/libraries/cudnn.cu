// The distinct convolutions of ResNet-50, in half: each pass in each layout, with the algorithm that cuDNN suggests.
// Also an LSTM.
#include <cuda_fp16.h>
#include <cudnn.h>

#include <array>
#include <cmath>
#include <string>
#include <utility>

#include "../harness.h"

using namespace bench;

namespace {

struct Layer {
  int side;
  int inputs;
  int outputs;
  int taps;
  int stride;
};

constexpr Layer kLayers[] = {{224, 3, 64, 7, 2},   {56, 64, 64, 1, 1},    {56, 64, 64, 3, 1},    {56, 64, 256, 1, 1},
                             {56, 256, 64, 1, 1},  {56, 256, 128, 1, 1},  {56, 128, 128, 3, 2},  {56, 256, 512, 1, 2},
                             {28, 128, 512, 1, 1}, {28, 512, 128, 1, 1},  {28, 128, 128, 3, 1},  {28, 512, 256, 1, 1},
                             {28, 256, 256, 3, 2}, {28, 512, 1024, 1, 2}, {14, 256, 1024, 1, 1}, {14, 1024, 256, 1, 1},
                             {14, 256, 256, 3, 1}, {14, 1024, 512, 1, 1}, {14, 512, 512, 3, 2},  {14, 1024, 2048, 1, 2},
                             {7, 512, 2048, 1, 1}, {7, 2048, 512, 1, 1},  {7, 512, 512, 3, 1}};

enum Pass { kForward, kData, kFilter, kPasses };

// Multiples of 1/128, which a half holds exactly.
__host__ __device__ float valueAt(size_t index, uint32_t seed) {
  const uint32_t bits = (static_cast<uint32_t>(index) + seed) * 0x9E3779B1U;
  return static_cast<float>((bits ^ bits >> 15) * 0x85EBCA6BU >> 24) / 128 - 1;
}

__global__ void fill(__half* elements, size_t count, uint32_t seed) {
  const size_t index = size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (index < count) elements[index] = valueAt(index, seed);
}

struct Tensor {
  Tensor(int sampleCount, int channelCount, int length, bool isChannelsLast, uint32_t firstSeed)
      : samples(sampleCount),
        channels(channelCount),
        side(length),
        channelsLast(isChannelsLast),
        seed(firstSeed),
        memory(count()) {
    fill<<<blocksFor(static_cast<int>(count()), 256), 256>>>(memory.data(), count(), seed);
  }

  [[nodiscard]] size_t count() const { return size_t(samples) * channels * side * side; }
  [[nodiscard]] size_t place(size_t n, int c, int h, int w) const {
    return channelsLast ? ((n * side + h) * side + w) * channels + c : ((n * channels + c) * side + h) * side + w;
  }
  // As it was filled, and zero outside.
  double operator()(int n, int c, int h, int w) const {
    return h < 0 || w < 0 || h >= side || w >= side ? 0 : valueAt(place(n, c, h, w), seed);
  }

  int samples;
  int channels;
  int side;
  bool channelsLast;
  uint32_t seed;
  DeviceArray<__half> memory;
};

// The element (n, c, h, w) of the pass's result.
double expected(Pass pass, const Layer& layer, const Tensor& x, const Tensor& filter, const Tensor& y,
                std::array<int, 4> at) {
  const auto [n, c, h, w] = at;
  const int stride = layer.stride, pad = layer.taps / 2;
  const int terms = pass == kFilter ? y.side : layer.taps;
  double sum = 0;
  for (int k = 0; k < (pass == kForward ? x.channels : pass == kData ? y.channels : x.samples); ++k) {
    for (int index = 0; index < terms * terms; ++index) {
      const int i = index / terms, j = index % terms;
      if (pass == kForward) sum += x(n, k, h * stride - pad + i, w * stride - pad + j) * filter(c, k, i, j);
      if (pass == kFilter) sum += x(k, c, i * stride - pad + h, j * stride - pad + w) * y(k, n, i, j);
      if (pass == kData && (h + pad - i) % stride == 0 && (w + pad - j) % stride == 0)
        sum += y(n, k, (h + pad - i) / stride, (w + pad - j) / stride) * filter(k, c, i, j);
    }
  }
  return sum;
}

// NVIDIA's library takes longer to prepare some of these calls than to run them, which a graph leaves out.
void timeReplayed(Run& run, cudnnHandle_t handle, const std::function<void()>& call) {
  cudaStream_t stream = nullptr;
  cudaGraph_t graph = nullptr;
  cudaGraphExec_t executable = nullptr;
  require(cudaStreamCreate(&stream));
  cudnnSetStream(handle, stream);
  call();
  require(cudaStreamBeginCapture(stream, cudaStreamCaptureModeRelaxed));
  call();
  require(cudaStreamEndCapture(stream, &graph));
  require(cudaGraphInstantiateWithFlags(&executable, graph, 0));
  run.time([&] { require(cudaGraphLaunch(executable, stream)); });
  cudnnSetStream(handle, nullptr);
  cudaGraphExecDestroy(executable), cudaGraphDestroy(graph), cudaStreamDestroy(stream);
}

void timePass(Run& run, const Layer& layer, Pass pass, bool channelsLast) {
  const auto succeed = [&](cudnnStatus_t status) { run.expect(status, CUDNN_STATUS_SUCCESS); };
  const int batch = run.size(64, 2, 1), side = run.size(layer.side, (layer.side + 6) / 7), pad = layer.taps / 2;
  const Tensor x(batch, layer.inputs, side, channelsLast, 1),
      filter(layer.outputs, layer.inputs, layer.taps, channelsLast, 1 << 30);
  const Tensor y(batch, layer.outputs, (side - 1) / layer.stride + 1, channelsLast, 1U << 31);
  const cudnnTensorFormat_t format = channelsLast ? CUDNN_TENSOR_NHWC : CUDNN_TENSOR_NCHW;
  cudnnHandle_t handle = nullptr;
  cudnnTensorDescriptor_t xDesc = nullptr, yDesc = nullptr;
  cudnnFilterDescriptor_t wDesc = nullptr;
  cudnnConvolutionDescriptor_t desc = nullptr;
  succeed(cudnnCreate(&handle));
  cudnnCreateTensorDescriptor(&xDesc), cudnnCreateTensorDescriptor(&yDesc);
  cudnnCreateFilterDescriptor(&wDesc), cudnnCreateConvolutionDescriptor(&desc);
  succeed(cudnnSetTensor4dDescriptor(xDesc, format, CUDNN_DATA_HALF, batch, x.channels, x.side, x.side));
  succeed(cudnnSetTensor4dDescriptor(yDesc, format, CUDNN_DATA_HALF, batch, y.channels, y.side, y.side));
  succeed(cudnnSetFilter4dDescriptor(wDesc, CUDNN_DATA_HALF, format, y.channels, x.channels, layer.taps, layer.taps));
  succeed(cudnnSetConvolution2dDescriptor(desc, pad, pad, layer.stride, layer.stride, 1, 1, CUDNN_CROSS_CORRELATION,
                                          CUDNN_DATA_FLOAT));
  succeed(cudnnSetConvolutionMathType(desc, CUDNN_TENSOR_OP_MATH));

  const float alpha = 1.0F / 16, zero = 0;
  int found = 0;
  cudnnConvolutionFwdAlgoPerf_t forward{};
  cudnnConvolutionBwdDataAlgoPerf_t data{};
  cudnnConvolutionBwdFilterAlgoPerf_t weights{};
  if (pass == kForward)
    succeed(cudnnGetConvolutionForwardAlgorithm_v7(handle, xDesc, wDesc, desc, yDesc, 1, &found, &forward));
  if (pass == kData)
    succeed(cudnnGetConvolutionBackwardDataAlgorithm_v7(handle, wDesc, yDesc, desc, xDesc, 1, &found, &data));
  if (pass == kFilter)
    succeed(cudnnGetConvolutionBackwardFilterAlgorithm_v7(handle, xDesc, yDesc, desc, wDesc, 1, &found, &weights));
  const DeviceArray<char> work(forward.memory + data.memory + weights.memory + 256);
  void *xs = x.memory.data(), *ws = filter.memory.data(), *ys = y.memory.data();
  timeReplayed(run, handle, [&] {
    if (pass == kForward)
      succeed(cudnnConvolutionForward(handle, &alpha, xDesc, xs, wDesc, ws, desc, forward.algo, work.data(),
                                      work.bytes(), &zero, yDesc, ys));
    if (pass == kData)
      succeed(cudnnConvolutionBackwardData(handle, &alpha, wDesc, ws, yDesc, ys, desc, data.algo, work.data(),
                                           work.bytes(), &zero, xDesc, xs));
    if (pass == kFilter)
      succeed(cudnnConvolutionBackwardFilter(handle, &alpha, xDesc, xs, yDesc, ys, desc, weights.algo, work.data(),
                                             work.bytes(), &zero, wDesc, ws));
  });

  const Tensor& result = pass == kForward ? y : pass == kData ? x : filter;
  for (int index : samples(static_cast<int>(result.count()), pass == kFilter ? 8 : 32)) {
    const auto take = [&](int size) { return std::exchange(index, index / size) % size; };
    const int w = take(result.side), h = take(result.side), c = take(result.channels), n = index;
    __half got;
    require(cudaMemcpy(&got, result.memory.data() + result.place(n, c, h, w), sizeof got, cudaMemcpyDeviceToHost));
    run.expect(__half2float(got), alpha * expected(pass, layer, x, filter, y, {n, c, h, w}), 2e-2);
  }
  cudnnDestroyTensorDescriptor(xDesc), cudnnDestroyTensorDescriptor(yDesc);
  cudnnDestroyFilterDescriptor(wDesc), cudnnDestroyConvolutionDescriptor(desc);
  succeed(cudnnDestroy(handle));
}

// The names are like conv_nhwc_forward_07, for the layers in order.
template <int... kIndices>
bool registerAll(std::integer_sequence<int, kIndices...> /*indices*/) {
  const auto nameOf = [](int index) {
    const char* const passes[] = {"forward_", "data_", "filter_"};
    const int layer = index / 2 / kPasses;
    return std::string(index % 2 == 0 ? "conv_nchw_" : "conv_nhwc_") + passes[index / 2 % kPasses] +
           (layer < 10 ? "0" : "") + std::to_string(layer);
  };
  (Registration(nameOf(kIndices).c_str(), Kind::Library,
                [](Run& run) {
                  timePass(run, kLayers[kIndices / 2 / kPasses], Pass(kIndices / 2 % kPasses), kIndices % 2 == 1);
                }),
   ...);
  return true;
}

const bool kIsRegistered = registerAll(std::make_integer_sequence<int, std::size(kLayers) * kPasses * 2>());

}  // namespace

// One training step of an LSTM of two layers. All weights are equal, and so are all inputs, so every unit computes the
// same.
BENCHMARK(lstm_training, Library) {
  const auto succeed = [&](cudnnStatus_t status) { run.expect(status, CUDNN_STATUS_SUCCESS); };
  const int units = run.size(512, 128, 8), batch = run.size(64, 16, 2), steps = run.size(100, 20, 3), layers = 2;
  const float weight = 0.5F / units;
  const std::vector<int> lengths(batch, steps);
  cudnnHandle_t handle = nullptr;
  cudnnRNNDescriptor_t net = nullptr;
  cudnnRNNDataDescriptor_t data = nullptr;
  cudnnTensorDescriptor_t states = nullptr;
  succeed(cudnnCreate(&handle));
  cudnnCreateRNNDescriptor(&net), cudnnCreateRNNDataDescriptor(&data), cudnnCreateTensorDescriptor(&states);
  const int sizes[] = {layers, batch, units}, strides[] = {batch * units, units, 1};
  succeed(cudnnSetTensorNdDescriptor(states, CUDNN_DATA_FLOAT, 3, sizes, strides));
  succeed(cudnnSetRNNDescriptor_v8(net, CUDNN_RNN_ALGO_STANDARD, CUDNN_LSTM, CUDNN_RNN_NO_BIAS, CUDNN_UNIDIRECTIONAL,
                                   CUDNN_LINEAR_INPUT, CUDNN_DATA_FLOAT, CUDNN_DATA_FLOAT, CUDNN_FMA_MATH, units, units,
                                   units, layers, nullptr, 0));
  succeed(cudnnSetRNNDataDescriptor(data, CUDNN_DATA_FLOAT, CUDNN_RNN_DATA_LAYOUT_SEQ_MAJOR_PACKED, steps, batch, units,
                                    lengths.data(), nullptr));
  size_t weightBytes = 0, workBytes = 0, reserveBytes = 0;
  succeed(cudnnGetRNNWeightSpaceSize(handle, net, &weightBytes));
  succeed(cudnnGetRNNTempSpaceSizes(handle, net, CUDNN_FWD_MODE_TRAINING, data, &workBytes, &reserveBytes));

  const size_t count = size_t(steps) * batch * units, weights = weightBytes / sizeof(float);
  const DeviceArray<float> w(std::vector(weights, weight)), dw(weights), x(std::vector(count, 1.0F)), y(count),
      dx(count);
  const DeviceArray<int> deviceLengths(lengths);
  const DeviceArray<char> work(workBytes + 1), reserve(reserveBytes);
  run.time([&] {
    succeed(cudnnRNNForward(handle, net, CUDNN_FWD_MODE_TRAINING, deviceLengths.data(), data, x.data(), data, y.data(),
                            states, {}, {}, states, {}, {}, weightBytes, w.data(), workBytes, work.data(), reserveBytes,
                            reserve.data()));
    succeed(cudnnRNNBackwardData_v8(handle, net, deviceLengths.data(), data, y.data(), x.data(), data, dx.data(),
                                    states, {}, {}, {}, states, {}, {}, {}, weightBytes, w.data(), workBytes,
                                    work.data(), reserveBytes, reserve.data()));
    succeed(cudnnRNNBackwardWeights_v8(handle, net, CUDNN_WGRAD_MODE_ADD, deviceLengths.data(), data, x.data(), states,
                                       {}, data, y.data(), weightBytes, dw.data(), workBytes, work.data(), reserveBytes,
                                       reserve.data()));
  });

  std::array<double, layers + 1> hidden{1}, cell{};
  for (int step = 0; step < steps; ++step) {
    for (int layer = 1; layer <= layers; ++layer) {
      const double sum = weight * units * (hidden[layer - 1] + hidden[layer]), gate = 1 / (1 + std::exp(-sum));
      cell[layer] = gate * (cell[layer] + std::tanh(sum));
      hidden[layer] = gate * std::tanh(cell[layer]);
    }
  }
  run.expect(y.read().back(), hidden.back(), 1e-4);
  cudnnDestroyRNNDescriptor(net), cudnnDestroyRNNDataDescriptor(data), cudnnDestroyTensorDescriptor(states);
  succeed(cudnnDestroy(handle));
}
