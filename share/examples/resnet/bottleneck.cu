// A ResNet bottleneck block and a classifier through cuDNN and cuBLAS, checked against the host.
//
//   cocl -O2 bottleneck.cu -o bottleneck -lcudnn -lcublas
//   ./bottleneck [BATCH CHANNELS HEIGHT WIDTH NARROW_CHANNELS STRIDE CLASSES]
#include <cublas_v2.h>
#include <cudnn.h>

#include <cmath>
#include <cstdio>
#include <cstdlib>

#include "model.h"

#define OK(call) succeed(static_cast<int>(call), #call)

void succeed(int status, const char* call) {
  if (status == 0) return;
  std::fprintf(stderr, "status %d from %s\n", status, call);
  std::exit(1);
}

// A copy of a tensor on the device, with its descriptor.
struct DeviceTensor {
  explicit DeviceTensor(Shape shape) : shape(shape) {
    OK(cudaMalloc(&data, shape.count() * sizeof(float)));
    OK(cudnnCreateTensorDescriptor(&desc));
    OK(cudnnSetTensor4dDescriptor(desc, CUDNN_TENSOR_NCHW, CUDNN_DATA_FLOAT, shape.n, shape.c, shape.h, shape.w));
  }
  explicit DeviceTensor(const Tensor& host) : DeviceTensor(host.shape) {
    OK(cudaMemcpy(data, host.values.data(), shape.count() * sizeof(float), cudaMemcpyHostToDevice));
  }
  DeviceTensor(DeviceTensor&& other) noexcept : shape(other.shape), desc(other.desc), data(other.data) {
    other.desc = nullptr;
    other.data = nullptr;
  }
  ~DeviceTensor() {
    cudaFree(data);
    cudnnDestroyTensorDescriptor(desc);
  }

  Tensor toHost() const {
    Tensor host(shape);
    OK(cudaMemcpy(host.values.data(), data, shape.count() * sizeof(float), cudaMemcpyDeviceToHost));
    return host;
  }

  Shape shape;
  cudnnTensorDescriptor_t desc = nullptr;
  float* data = nullptr;
};

constexpr float kOne = 1, kZero = 0;
cudnnHandle_t dnn;
cublasHandle_t blas;

DeviceTensor convolve(const DeviceTensor& x, const Layer& layer) {
  const DeviceTensor weights(layer.weights);
  const Shape w = weights.shape;
  cudnnFilterDescriptor_t filter;
  cudnnConvolutionDescriptor_t convolution;
  OK(cudnnCreateFilterDescriptor(&filter));
  OK(cudnnSetFilter4dDescriptor(filter, CUDNN_DATA_FLOAT, CUDNN_TENSOR_NCHW, w.n, w.c, w.h, w.w));
  OK(cudnnCreateConvolutionDescriptor(&convolution));
  OK(cudnnSetConvolution2dDescriptor(convolution, w.h / 2, w.w / 2, layer.stride, layer.stride, 1, 1,
                                     CUDNN_CROSS_CORRELATION, CUDNN_DATA_FLOAT));
  OK(cudnnSetConvolutionMathType(convolution, CUDNN_FMA_MATH));
  Shape shape{};
  OK(cudnnGetConvolution2dForwardOutputDim(convolution, x.desc, filter, &shape.n, &shape.c, &shape.h, &shape.w));
  DeviceTensor y(shape);

  cudnnConvolutionFwdAlgoPerf_t best;
  int found = 0;
  size_t bytes = 0;
  void* workspace = nullptr;
  OK(cudnnGetConvolutionForwardAlgorithm_v7(dnn, x.desc, filter, convolution, y.desc, 1, &found, &best));
  OK(cudnnGetConvolutionForwardWorkspaceSize(dnn, x.desc, filter, convolution, y.desc, best.algo, &bytes));
  OK(cudaMalloc(&workspace, bytes));
  OK(cudnnConvolutionForward(dnn, &kOne, x.desc, x.data, filter, weights.data, convolution, best.algo, workspace, bytes,
                             &kZero, y.desc, y.data));
  OK(cudaFree(workspace));
  OK(cudnnDestroyConvolutionDescriptor(convolution));
  OK(cudnnDestroyFilterDescriptor(filter));
  return y;
}

DeviceTensor forward(const DeviceTensor& x, const Layer& layer) {
  const DeviceTensor convolved = convolve(x, layer);
  const DeviceTensor scale(layer.scale), bias(layer.bias), mean(layer.mean), variance(layer.variance);
  DeviceTensor y(convolved.shape);
  OK(cudnnBatchNormalizationForwardInference(dnn, CUDNN_BATCHNORM_SPATIAL, &kOne, &kZero, convolved.desc,
                                             convolved.data, y.desc, y.data, scale.desc, scale.data, bias.data,
                                             mean.data, variance.data, kEpsilon));
  return y;
}

DeviceTensor add(DeviceTensor sum, const DeviceTensor& addend) {
  OK(cudnnAddTensor(dnn, &kOne, addend.desc, addend.data, &kOne, sum.desc, sum.data));
  return sum;
}

DeviceTensor relu(DeviceTensor x) {
  cudnnActivationDescriptor_t activation;
  OK(cudnnCreateActivationDescriptor(&activation));
  OK(cudnnSetActivationDescriptor(activation, CUDNN_ACTIVATION_RELU, CUDNN_PROPAGATE_NAN, 0));
  OK(cudnnActivationForward(dnn, activation, &kOne, x.desc, x.data, &kZero, x.desc, x.data));
  OK(cudnnDestroyActivationDescriptor(activation));
  return x;
}

// The average of each channel, then a fully connected layer.
DeviceTensor classify(const DeviceTensor& x, const Tensor& classifier) {
  const auto [batch, channels, height, width] = x.shape;
  const int classes = classifier.shape.n;
  const DeviceTensor weights(classifier), features({batch, channels, 1, 1});
  cudnnPoolingDescriptor_t pooling;
  OK(cudnnCreatePoolingDescriptor(&pooling));
  OK(cudnnSetPooling2dDescriptor(pooling, CUDNN_POOLING_AVERAGE_COUNT_EXCLUDE_PADDING, CUDNN_PROPAGATE_NAN, height,
                                 width, 0, 0, 1, 1));
  OK(cudnnPoolingForward(dnn, pooling, &kOne, x.desc, x.data, &kZero, features.desc, features.data));
  OK(cudnnDestroyPoolingDescriptor(pooling));

  DeviceTensor logits({batch, classes, 1, 1});
  OK(cublasSgemm(blas, CUBLAS_OP_T, CUBLAS_OP_N, classes, batch, channels, &kOne, weights.data, channels, features.data,
                 channels, &kZero, logits.data, classes));
  return logits;
}

bool agree(const char* name, const Tensor& device, const Tensor& host) {
  double worst = 0;
  for (size_t i = 0; i < host.values.size(); ++i) {
    const double error = std::fabs(device.values.at(i) - host.values[i]) / (1 + std::fabs(host.values[i]));
    if (std::isnan(error) || error > worst) worst = error;
  }
  const Shape shape = device.shape;
  std::printf("%s: %d x %d x %d x %d, largest error %.1e\n", name, shape.n, shape.c, shape.h, shape.w, worst);
  return worst < 1e-4;
}

int main(int argc, char** argv) {
  int sizes[] = {2, 256, 28, 28, 128, 2, 10};
  constexpr int kSizes = sizeof sizes / sizeof *sizes;
  bool valid = argc == 1 || argc == kSizes + 1;
  for (int i = 1; valid && i < argc; ++i) {
    char* end = nullptr;
    const long size = std::strtol(argv[i], &end, 10);
    valid = *end == '\0' && size > 0 && size <= 1 << 16;
    sizes[i - 1] = static_cast<int>(size);
  }
  if (!valid) {
    std::fprintf(stderr, "usage: %s [BATCH CHANNELS HEIGHT WIDTH NARROW_CHANNELS STRIDE CLASSES]\n", argv[0]);
    return 2;
  }
  const auto [batch, channels, height, width, narrow, stride, classes] = sizes;
  const Model model(channels, narrow, stride, classes);
  const Tensor input = randomTensor({batch, channels, height, width}, -1, 1);

  OK(cudnnCreate(&dnn));
  OK(cublasCreate(&blas));
  const DeviceTensor output = bottleneck(DeviceTensor(input), model);
  const Tensor logits = classify(output, model.classifier).toHost();
  OK(cublasDestroy(blas));
  OK(cudnnDestroy(dnn));

  const Tensor expected = bottleneck(input, model);
  const bool blockAgrees = agree("block", output.toHost(), expected);
  const bool passed = agree("logits", logits, classify(expected, model.classifier)) && blockAgrees;
  std::puts(passed ? "PASS" : "FAIL");
  return passed ? 0 : 1;
}
