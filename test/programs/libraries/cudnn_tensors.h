// Tensors of any type and layout for the cuDNN tests. The host sees doubles in NCHW order.
#pragma once

#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <cudnn.h>

#include <cstring>

#include "check.h"

using Shape = std::vector<int>;
using Values = std::vector<double>;

// Padded is NCHW with a gap after each row, plane and sample.
enum Order { kNchw, kNhwc, kPadded };

struct Storage {
  cudnnDataType_t type = CUDNN_DATA_FLOAT;
  Order order = kNchw;

  // That of scaling factors and statistics.
  Storage precise() const { return {type == CUDNN_DATA_DOUBLE ? type : CUDNN_DATA_FLOAT}; }
};

inline int count_of(const Shape& shape) {
  int count = 1;
  for (const int size : shape) count *= size;
  return count;
}

inline Shape position_of(int index, const Shape& shape) {
  Shape position(shape.size());
  for (size_t d = shape.size(); d-- > 0; index /= shape[d]) position[d] = index % shape[d];
  return position;
}

// A dimension of size 1 is broadcast.
inline int index_of(const Shape& position, const Shape& shape) {
  int index = 0;
  for (size_t d = 0; d < shape.size(); ++d) index = index * shape[d] + position[d] % shape[d];
  return index;
}

// Multiples of 1/8 in [-2, 2], which every type holds exactly.
inline Values pattern(const Shape& shape) {
  static unsigned state = 1;
  Values values(count_of(shape));
  for (double& value : values) value = (static_cast<int>((state = state * 1664525 + 1013904223) >> 16) % 33 - 16) / 8.0;
  return values;
}

class Scalar {
 public:
  Scalar(Storage storage, double value) : is_double_(storage.type == CUDNN_DATA_DOUBLE), wide_(value), narrow_(value) {}
  operator const void*() const { return is_double_ ? static_cast<const void*>(&wide_) : &narrow_; }

 private:
  bool is_double_;
  double wide_;
  float narrow_;
};

class Tensor {
 public:
  Tensor(Storage storage, const Shape& shape) : Tensor(storage, shape, pattern(shape)) {}
  Tensor(Storage storage, const Shape& shape, double value) : Tensor(storage, shape, Values(count_of(shape), value)) {}

  Tensor(Storage storage, const Shape& shape, const Values& values) : storage(storage), shape(shape), values(values) {
    const int rank = static_cast<int>(shape.size());
    Shape strides(rank, 1);
    int span = storage.order == kNhwc ? shape[1] : 1;
    for (int d = rank - 1; d >= 0; --d) {
      if (d == 1 && storage.order == kNhwc) continue;
      strides[d] = span;
      span = span * shape[d] + (storage.order == kPadded ? 1 : 0);
    }
    OK(cudnnCreateTensorDescriptor(&desc));
    OK(cudnnSetTensorNdDescriptor(desc, storage.type, rank, shape.data(), strides.data()));

    offsets_.resize(values.size());
    for (size_t i = 0; i < values.size(); ++i)
      for (int d = rank - 1, rest = i; d >= 0; rest /= shape[d--]) offsets_[i] += rest % shape[d] * strides[d];
    with_type([&](auto zero) {
      std::vector<decltype(zero)> memory(span + 1, kGap);
      for (size_t i = 0; i < values.size(); ++i) memory[offsets_[i]] = values[i];
      data = to_device(memory);
    });
    length_ = span + 1;
  }

  Tensor(const Tensor&) = delete;
  Tensor& operator=(const Tensor&) = delete;

  ~Tensor() {
    OK(cudnnDestroyTensorDescriptor(desc));
    OK(cudaFree(data));
  }

  // Also checks that nothing was written between the elements.
  Values read() const {
    Values result(values.size());
    with_type([&](auto zero) {
      auto memory = to_host(static_cast<decltype(zero)*>(data), length_);
      for (size_t i = 0; i < result.size(); ++i) {
        result[i] = static_cast<double>(memory[offsets_[i]]);
        memory[offsets_[i]] = kGap;
      }
      size_t overwritten = 0;
      for (const auto& gap : memory) overwritten += static_cast<double>(gap) != kGap;
      CHECK(overwritten == 0);
    });
    return result;
  }

  // After a call that returned `status`, it must hold alpha * computed + beta * its first values.
  void expect(const char* what, cudnnStatus_t status, const Values& computed, double alpha = 1, double beta = 0) const {
#ifndef __COCL__
    if (status / 1000 == CUDNN_STATUS_NOT_SUPPORTED / 1000 && status != CUDNN_STATUS_SUCCESS) {
      std::printf("NVIDIA lacks %s, type %d, order %d\n", what, storage.type, storage.order);
      return;
    }
#endif
    const Values got = read();
#ifdef __COCL__
    constexpr double kRoundings = 1;
#else
    constexpr double kRoundings = 32;  // Some of NVIDIA's gradients are summed in the narrow type.
#endif
    const double tolerance = storage.type == CUDNN_DATA_DOUBLE  ? 1e-11
                             : storage.type == CUDNN_DATA_FLOAT ? 3e-5
                             : storage.type == CUDNN_DATA_HALF  ? 4e-3 * kRoundings
                                                                : 3e-2 * kRoundings;
    for (size_t i = 0; i < got.size(); ++i) {
      const double want = alpha * computed[i] + (beta == 0 ? 0 : beta * values[i]);
      const bool agrees = got[i] == want || (std::isnan(got[i]) && std::isnan(want)) ||
                          std::fabs(got[i] - want) <= tolerance * std::fmax(1, std::fabs(want));
      if (agrees && status == CUDNN_STATUS_SUCCESS) continue;
      std::fprintf(stderr, "%s, type %d, order %d: %s; element %zu is %.9g, not %.9g\n", what, storage.type,
                   storage.order, cudnnGetErrorString(status), i, got[i], want);
      ++checks_failed;
      return;
    }
    ++checks_made;
  }

  double operator[](int index) const { return values[index]; }
  int count() const { return static_cast<int>(values.size()); }

  Storage storage;
  Shape shape;
  Values values;
  cudnnTensorDescriptor_t desc = nullptr;
  void* data = nullptr;

 private:
  static constexpr double kGap = 96;

  template <class Body>
  void with_type(Body body) const {
    switch (storage.type) {
      case CUDNN_DATA_DOUBLE: return body(0.0);
      case CUDNN_DATA_HALF: return body(__half());
      case CUDNN_DATA_BFLOAT16: return body(__nv_bfloat16());
      default: return body(0.0F);
    }
  }

  std::vector<int> offsets_;
  size_t length_ = 0;
};

// The scaling of one call, and a result for it. With a beta of 0 the result starts as NaNs.
struct Blending {
  double alpha = 1, beta = 0;
};

struct Output : Tensor {
  Output(Storage storage, const Shape& shape, Blending blending)
      : Tensor(storage, shape, blending.beta == 0 ? Values(count_of(shape), NAN) : pattern(shape)),
        blending(blending),
        alpha(storage, blending.alpha),
        beta(storage, blending.beta) {}

  void expect(const char* what, cudnnStatus_t status, const Values& computed) const {
    Tensor::expect(what, status, computed, blending.alpha, blending.beta);
  }

  Blending blending;
  Scalar alpha, beta;
};

// Calls visit(output, tap, input) for each tap of each window that lies inside the image, as indices within a channel.
template <class Visit>
void for_each_tap(const Shape& image, const Shape& outputs, const Shape& window, const Shape& pads,
                  const Shape& strides, const Shape& dilations, Visit visit) {
  std::vector<Shape> taps(count_of(window));
  for (size_t tap = 0; tap < taps.size(); ++tap) taps[tap] = position_of(tap, window);
  for (int output = 0; output < count_of(outputs); ++output) {
    const Shape corner = position_of(output, outputs);
    for (size_t tap = 0; tap < taps.size(); ++tap) {
      int input = 0;
      for (size_t d = 0; d < image.size() && input >= 0; ++d) {
        const int at = corner[d] * strides[d] - pads[d] + taps[tap][d] * dilations[d];
        input = at >= 0 && at < image[d] ? input * image[d] + at : -1;
      }
      if (input >= 0) visit(output, static_cast<int>(tap), input);
    }
  }
}

inline Shape spatial(const Shape& shape) { return {shape.begin() + 2, shape.end()}; }

// Launches what `enqueue` puts into a captured stream of the handle's.
template <class Enqueue>
void through_graph(cudnnHandle_t handle, Enqueue enqueue) {
  cudaStream_t stream;
  cudaGraph_t graph;
  cudaGraphExec_t executable;
  OK(cudaStreamCreate(&stream));
  OK(cudnnSetStream(handle, stream));
  OK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
  enqueue();
  OK(cudaStreamEndCapture(stream, &graph));
  OK(cudaGraphInstantiate(&executable, graph, 0));
  OK(cudaGraphLaunch(executable, stream));
  OK(cudaStreamSynchronize(stream));
  OK(cudnnSetStream(handle, nullptr));
  OK(cudaGraphExecDestroy(executable));
  OK(cudaGraphDestroy(graph));
  OK(cudaStreamDestroy(stream));
}

// cuDNN 9 has several statuses for a bad parameter.
inline bool is_bad_param(cudnnStatus_t status) {
  return status == CUDNN_STATUS_BAD_PARAM || (CUDNN_MAJOR >= 9 && status / 1000 == CUDNN_STATUS_BAD_PARAM / 1000);
}

struct Memory {
  explicit Memory(size_t size) : bytes(size), data(device_array<char>(size + 1)) {}
  Memory(const Memory&) = delete;
  ~Memory() { OK(cudaFree(data)); }

  size_t bytes;
  void* data;
};

// The argument `all` adds the slow cases.
inline bool wants_all(int argc, char** argv) { return argc > 1 && std::strcmp(argv[1], "all") == 0; }
