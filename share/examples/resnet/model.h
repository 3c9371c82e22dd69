// A bottleneck block with random weights, and its layers on the host.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <vector>

constexpr double kEpsilon = 1e-5;

struct Shape {
  int n, c, h, w;

  size_t count() const { return static_cast<size_t>(n) * c * h * w; }
  size_t index(int i, int j, int y, int x) const { return ((static_cast<size_t>(i) * c + j) * h + y) * w + x; }
};

struct Tensor {
  explicit Tensor(Shape shape) : shape(shape), values(shape.count()) {}

  Shape shape;
  std::vector<float> values;
};

inline Tensor randomTensor(Shape shape, float low, float high) {
  static uint32_t state = 1;
  Tensor tensor(shape);
  for (float& value : tensor.values) {
    state = state * 1664525 + 1013904223;
    value = low + (high - low) * (state >> 8) / (1 << 24);
  }
  return tensor;
}

// They keep the size of the activations about the same.
inline Tensor randomWeights(Shape shape) {
  const float bound = std::sqrt(6.0F / (shape.c * shape.h * shape.w));
  return randomTensor(shape, -bound, bound);
}

// A convolution that is padded by half its window, then batch normalisation.
struct Layer {
  Layer(int inputs, int outputs, int window, int stride)
      : stride(stride),
        weights(randomWeights({outputs, inputs, window, window})),
        scale(randomTensor({1, outputs, 1, 1}, 0.5, 1.5)),
        bias(randomTensor(scale.shape, -0.5, 0.5)),
        mean(randomTensor(scale.shape, -0.5, 0.5)),
        variance(randomTensor(scale.shape, 0.5, 1.5)) {}

  int stride;
  Tensor weights, scale, bias, mean, variance;
};

struct Model {
  Model(int channels, int narrow, int stride, int classes)
      : reduce(channels, narrow, 1, 1),
        mix(narrow, narrow, 3, stride),
        expand(narrow, 4 * narrow, 1, 1),
        projection(channels, 4 * narrow, 1, stride),
        projects(stride != 1 || channels != 4 * narrow),
        classifier(randomWeights({classes, 4 * narrow, 1, 1})) {}

  Layer reduce, mix, expand, projection;
  bool projects;  // The shortcut needs a layer if the block changes the shape.
  Tensor classifier;
};

// For tensors on the host and on the device alike.
template <class AnyTensor>
AnyTensor bottleneck(const AnyTensor& x, const Model& model) {
  const AnyTensor narrow = relu(forward(relu(forward(x, model.reduce)), model.mix));
  if (model.projects) return relu(add(forward(narrow, model.expand), forward(x, model.projection)));
  return relu(add(forward(narrow, model.expand), x));
}

inline double convolvedAt(const Tensor& x, const Layer& layer, int n, int k, int row, int column) {
  const Shape in = x.shape, w = layer.weights.shape;
  const int top = row * layer.stride - w.h / 2, left = column * layer.stride - w.w / 2;
  double sum = 0;
  for (int i = std::max(0, -top); i < std::min(w.h, in.h - top); ++i)
    for (int j = std::max(0, -left); j < std::min(w.w, in.w - left); ++j)
      for (int c = 0; c < in.c; ++c)
        sum += x.values[in.index(n, c, top + i, left + j)] * layer.weights.values[w.index(k, c, i, j)];
  return sum;
}

inline Tensor forward(const Tensor& x, const Layer& layer) {
  const Shape in = x.shape;
  Tensor y({in.n, layer.weights.shape.n, (in.h - 1) / layer.stride + 1, (in.w - 1) / layer.stride + 1});
  float* next = y.values.data();
  for (int n = 0; n < in.n; ++n)
    for (int k = 0; k < y.shape.c; ++k) {
      const double gain = layer.scale.values[k] / std::sqrt(layer.variance.values[k] + kEpsilon);
      for (int row = 0; row < y.shape.h; ++row)
        for (int column = 0; column < y.shape.w; ++column)
          *next++ = (convolvedAt(x, layer, n, k, row, column) - layer.mean.values[k]) * gain + layer.bias.values[k];
    }
  return y;
}

inline Tensor add(Tensor sum, const Tensor& addend) {
  for (size_t i = 0; i < sum.values.size(); ++i) sum.values[i] += addend.values[i];
  return sum;
}

inline Tensor relu(Tensor x) {
  for (float& value : x.values) value = std::max(value, 0.0F);
  return x;
}

inline Tensor classify(const Tensor& x, const Tensor& classifier) {
  const int channels = x.shape.c, classes = classifier.shape.n, area = x.shape.h * x.shape.w;
  Tensor logits({x.shape.n, classes, 1, 1});
  for (int n = 0; n < x.shape.n; ++n)
    for (int k = 0; k < classes; ++k) {
      double sum = 0;
      for (int i = 0; i < channels * area; ++i)
        sum += x.values[x.shape.index(n, 0, 0, 0) + i] * classifier.values[k * channels + i / area];
      logits.values[n * classes + k] = sum / area;
    }
  return logits;
}
