// cuDNN's spatial transformer, divisive normalisation, padding and unfolding, against naive loops. Also the other names
// of batch normalisation, and the callback for messages.
// flags: -lcudnn
#include <string>

#include "cudnn_tensors.h"
#include "tape.h"

cudnnHandle_t dnn;

void check_grid(cudnnSpatialTransformerDescriptor_t desc, Storage storage, const Shape& output) {
  const Shape maps{output[0], 2, 3}, points{output[0], output[2], output[3], 2};
  const Tensor theta(storage, maps), d_theta(storage, maps), grid(storage, points), d_grid(storage, points);
  const TapedValues thetas = taped(theta.values);
  TapedValues want;
  for (int i = 0; i < grid.count(); ++i) {
    const Shape at = position_of(i, points);
    const Taped* row = &thetas[index_of({at[0], at[3], 0}, maps)];
    want.push_back(row[0] * (2.0 * at[2] / (points[2] - 1) - 1) + row[1] * (2.0 * at[1] / (points[1] - 1) - 1) +
                   row[2]);
  }
  dot(want, d_grid.values).differentiate();
  grid.expect("grid", cudnnSpatialTfGridGeneratorForward(dnn, desc, theta.data, grid.data), values_of(want));
  d_theta.expect("grid backward", cudnnSpatialTfGridGeneratorBackward(dnn, desc, d_grid.data, d_theta.data),
                 gradients_of(thetas));
}

// A pixel's weight falls from 1 to 0 over the distance to its neighbour.
Taped tent(Taped coordinate, int size, int pixel) {
  const Taped distance = (coordinate + 1) * ((size - 1) / 2.0) - pixel;
  return std::fabs(distance.value) >= 1 ? 0 : distance.value < 0 ? 1 + distance : 1 - distance;
}

void check_spatial_transformer(Storage storage, Blending blending) {
  const Shape input{2, 3, 4, 6}, output{2, 3, 5, 3}, points{2, 5, 3, 2};
  cudnnSpatialTransformerDescriptor_t desc;
  OK(cudnnCreateSpatialTransformerDescriptor(&desc));
  OK(cudnnSetSpatialTransformerNdDescriptor(desc, CUDNN_SAMPLER_BILINEAR, storage.type, 4, output.data()));
  check_grid(desc, {storage.type}, output);

  // Some points lie outside, and none on a pixel's centre, where the slope jumps.
  Values coordinates = pattern(points);
  for (double& coordinate : coordinates) coordinate = coordinate * 0.75 + 1.0 / 64;
  const Tensor x(storage, input), dy(storage, output), grid({storage.type}, points, coordinates);
  const TapedValues xs = taped(x.values), grids = taped(coordinates);
  TapedValues want(dy.count());
  for (int i = 0; i < dy.count(); ++i) {
    const Shape at = position_of(i, output);
    const Taped* point = &grids[index_of({at[0], at[2], at[3], 0}, points)];
    for (int h = 0; h < input[2]; ++h)
      for (int w = 0; w < input[3]; ++w)
        want[i] = want[i] +
                  xs[index_of({at[0], at[1], h, w}, input)] * tent(point[0], input[3], w) * tent(point[1], input[2], h);
  }
  dot(want, dy.values).differentiate();
  const Output y(storage, output, blending), dx(storage, input, blending), d_grid({storage.type}, points, blending);
  y.expect("sampler",
           cudnnSpatialTfSamplerForward(dnn, desc, y.alpha, x.desc, x.data, grid.data, y.beta, y.desc, y.data),
           values_of(want));
  const cudnnStatus_t status =
      cudnnSpatialTfSamplerBackward(dnn, desc, dx.alpha, x.desc, x.data, dx.beta, dx.desc, dx.data, d_grid.alpha,
                                    dy.desc, dy.data, grid.data, d_grid.beta, d_grid.data);
  dx.expect("sampler's dx", status, gradients_of(xs));
  d_grid.expect("sampler's dgrid", status, gradients_of(grids));
  OK(cudnnDestroySpatialTransformerDescriptor(desc));
}

void check_divisive_norm(Storage storage, Blending blending, const Shape& shape, int n, bool has_means) {
  constexpr double kAlpha = 0.7, kBeta = 0.75, kK = 2;
  cudnnLRNDescriptor_t desc;
  OK(cudnnCreateLRNDescriptor(&desc));
  OK(cudnnSetLRNDescriptor(desc, n, kAlpha, kBeta, kK));
  const Tensor x(storage, shape), means(storage, shape), dy(storage, shape), temp(storage, shape),
      temp2(storage, shape);
  const TapedValues xs = taped(x.values), ms = taped(has_means ? means.values : Values(x.count()));
  const Shape image = spatial(shape), window(image.size(), n), ones(image.size(), 1);
  TapedValues want(x.count());
  for (int first = 0; first < x.count(); first += count_of(image)) {
    for_each_tap(image, image, window, Shape(image.size(), (n - 1) / 2), ones, ones, [&](int output, int, int input) {
      const Taped distance = xs[first + input] - ms[first + output];
      want[first + output] = want[first + output] + distance * distance;
    });
  }
  for (int i = 0; i < x.count(); ++i) want[i] = xs[i] * pow(kK + kAlpha / count_of(window) * want[i], -kBeta);
  dot(want, dy.values).differentiate();

  const auto mode = CUDNN_DIVNORM_PRECOMPUTED_MEANS;
  const Output y(storage, shape, blending), dx(storage, shape, blending), d_means(storage, shape, blending);
  void* given = has_means ? means.data : nullptr;
  const std::string name =
      "divisive normalisation over " + std::to_string(count_of(window)) + (has_means ? ", with means" : "");
  y.expect(name.c_str(),
           cudnnDivisiveNormalizationForward(dnn, desc, mode, y.alpha, x.desc, x.data, given, temp.data, temp2.data,
                                             y.beta, y.desc, y.data),
           values_of(want));
  const cudnnStatus_t status =
      cudnnDivisiveNormalizationBackward(dnn, desc, mode, dx.alpha, x.desc, x.data, given, dy.data, temp.data,
                                         temp2.data, dx.beta, dx.desc, dx.data, has_means ? d_means.data : nullptr);
  dx.expect((name + ": dx").c_str(), status, gradients_of(xs));
  if (has_means) d_means.expect((name + ": dmeans").c_str(), status, gradients_of(ms));
  OK(cudnnDestroyLRNDescriptor(desc));
}

void check_padding(Storage storage, Blending blending) {
  const Shape shape{2, 3, 4, 5}, before{0, 0, 1, 2}, after{1, 1, 0, 1}, padded{3, 4, 5, 8};
  cudnnTensorTransformDescriptor_t desc;
  OK(cudnnCreateTensorTransformDescriptor(&desc));
  OK(cudnnSetTensorTransformDescriptor(desc, 4, CUDNN_TENSOR_NHWC, before.data(), after.data(), nullptr,
                                       CUDNN_TRANSFORM_FOLD));
  const Tensor x(storage, shape);
  const Output y({storage.type, kNhwc}, padded, blending);
  size_t bytes = 0, want_bytes = 0;
  OK(cudnnGetTensorSizeInBytes(y.desc, &want_bytes));
  OK(cudnnInitTransformDest(desc, x.desc, y.desc, &bytes));
  CHECK(bytes == want_bytes);
  Values want(y.count());
  for (int i = 0; i < x.count(); ++i) {
    Shape at = position_of(i, shape);
    for (int d = 0; d < 4; ++d) at[d] += before[d];
    want[index_of(at, padded)] = x[i];
  }
  y.expect("padding", cudnnTransformTensorEx(dnn, desc, y.alpha, x.desc, x.data, y.beta, y.desc, y.data), want);
  OK(cudnnDestroyTensorTransformDescriptor(desc));
}

void check_unfolding(Storage storage, cudnnConvolutionMode_t mode) {
  const Shape shape{2, 3, 5, 6}, window{3, 2}, outputs{5, 3}, matrix{3, 6, 2, 15};
  cudnnFilterDescriptor_t filter;
  cudnnConvolutionDescriptor_t convolution;
  OK(cudnnCreateFilterDescriptor(&filter));
  OK(cudnnCreateConvolutionDescriptor(&convolution));
  OK(cudnnSetFilter4dDescriptor(filter, storage.type, CUDNN_TENSOR_NCHW, 4, 3, 3, 2));
  OK(cudnnSetConvolution2dDescriptor(convolution, 1, 0, 1, 2, 1, 1, mode, storage.precise().type));
  const Tensor x(storage, shape), columns({storage.type}, matrix);
  Values want(columns.count());
  for_each_tap(spatial(shape), outputs, window, {1, 0}, {1, 2}, {1, 1}, [&](int output, int tap, int input) {
    for (int n = 0; n < 2; ++n)
      for (int c = 0; c < 3; ++c)
        want[index_of({c, mode == CUDNN_CONVOLUTION ? 5 - tap : tap, n, output}, matrix)] = x[(n * 3 + c) * 30 + input];
  });
  columns.expect(mode == CUDNN_CONVOLUTION ? "flipped im2col" : "im2col",
                 cudnnIm2Col(dnn, x.desc, x.data, filter, convolution, columns.data), want);
  OK(cudnnDestroyFilterDescriptor(filter));
  OK(cudnnDestroyConvolutionDescriptor(convolution));
}

void check_normalization() {
  constexpr double kEpsilon = 0.01;
  const Shape shape{4, 3, 2, 5}, channels{1, 3, 1, 1};
  const auto mode = CUDNN_NORM_PER_CHANNEL;
  const auto ops = CUDNN_NORM_OPS_NORM;
  const auto algo = CUDNN_NORM_ALGO_STANDARD;
  const Tensor x({}, shape), dy({}, shape), scale({}, channels), bias({}, channels), inverse({}, channels);
  const Output y({}, shape, {}), inferred({}, shape, {}), dx({}, shape, {});
  const Output mean({}, channels, {}), d_scale({}, channels, {}), d_bias({}, channels, {});
  OK(cudnnDeriveNormTensorDescriptor(scale.desc, mean.desc, x.desc, mode, 1));

  const TapedValues xs = taped(x.values), scales = taped(scale.values), biases = taped(bias.values);
  const auto channel = [&](int i) { return position_of(i, shape)[1]; };
  TapedValues means(3), variances(3), want;
  for (int i = 0; i < x.count(); ++i) means[channel(i)] = means[channel(i)] + xs[i] / 40;
  for (int i = 0; i < x.count(); ++i)
    variances[channel(i)] = variances[channel(i)] + pow(xs[i] - means[channel(i)], 2) / 40;
  for (int i = 0; i < x.count(); ++i) {
    const int c = channel(i);
    want.push_back((xs[i] - means[c]) * pow(variances[c] + kEpsilon, -0.5) * scales[c] + biases[c]);
  }
  dot(want, dy.values).differentiate();

  size_t forward_bytes = 0, backward_bytes = 0, reserve_bytes = 0;
  OK(cudnnGetNormalizationForwardTrainingWorkspaceSize(dnn, mode, ops, algo, x.desc, {}, y.desc, scale.desc, {},
                                                       mean.desc, &forward_bytes, 1));
  OK(cudnnGetNormalizationBackwardWorkspaceSize(dnn, mode, ops, algo, x.desc, y.desc, dy.desc, {}, dx.desc, scale.desc,
                                                {}, mean.desc, &backward_bytes, 1));
  OK(cudnnGetNormalizationTrainingReserveSpaceSize(dnn, mode, ops, algo, {}, x.desc, &reserve_bytes, 1));
  const Memory work(std::max(forward_bytes, backward_bytes)), reserve(reserve_bytes);
  y.expect(
      "normalisation",
      cudnnNormalizationForwardTraining(dnn, mode, ops, algo, y.alpha, y.beta, x.desc, x.data, scale.desc, scale.data,
                                        bias.data, 1, mean.desc, {}, {}, kEpsilon, mean.data, inverse.data, {}, {}, {},
                                        y.desc, y.data, work.data, work.bytes, reserve.data, reserve.bytes, 1),
      values_of(want));
  const cudnnStatus_t status = cudnnNormalizationBackward(
      dnn, mode, ops, algo, y.alpha, y.beta, y.alpha, y.beta, x.desc, x.data, y.desc, y.data, dy.desc, dy.data, {}, {},
      dx.desc, dx.data, scale.desc, scale.data, bias.data, d_scale.data, d_bias.data, kEpsilon, mean.desc, mean.data,
      inverse.data, {}, work.data, work.bytes, reserve.data, reserve.bytes, 1);
  dx.expect("normalisation's dx", status, gradients_of(xs));
  d_scale.expect("normalisation's dscale", status, gradients_of(scales));
  d_bias.expect("normalisation's dbias", status, gradients_of(biases));
  const Tensor variance({}, channels, values_of(variances));
  inferred.expect("normalisation's inference",
                  cudnnNormalizationForwardInference(dnn, mode, ops, algo, y.alpha, y.beta, x.desc, x.data, scale.desc,
                                                     scale.data, bias.data, mean.desc, mean.data, variance.data, {}, {},
                                                     {}, inferred.desc, inferred.data, kEpsilon, 1),
                  values_of(want));
}

void check_callback() {
  std::string heard;
  const cudnnCallback_t listen = [](cudnnSeverity_t severity, void* data, const cudnnDebug_t*, const char* line) {
    for (; severity == CUDNN_SEV_ERROR && *line != 0; line += std::strlen(line) + 1)
      *static_cast<std::string*>(data) += line;
  };
  const Tensor x({}, {1, 2, 3, 4}), y({}, {1, 3, 3, 4});
  const float one = 1;
  OK(cudnnSetCallback(CUDNN_SEV_ERROR_EN, &heard, listen));
  OK(cudnnAddTensor(dnn, &one, x.desc, x.data, &one, x.desc, x.data));
  CHECK(heard.empty());
  CHECK(cudnnAddTensor(dnn, &one, x.desc, x.data, &one, y.desc, y.data) != CUDNN_STATUS_SUCCESS);
  CHECK(heard.find("cudnnAddTensor") != std::string::npos);
  OK(cudnnSetCallback(0, nullptr, nullptr));
}

void check_all(Storage storage, Blending blending) {
  check_spatial_transformer(storage, blending);
#ifdef __COCL__
  const Blending dividing = blending;
  check_divisive_norm(storage, blending, {2, 2, 4, 5}, 4, true);
#else
  // NVIDIA's forward pass ignores beta, and its gradient for a window of even width is not that of its forward pass.
  const Blending dividing{blending.alpha, 0};
#endif
  check_divisive_norm(storage, dividing, {2, 2, 4, 5}, 3, false);
  check_divisive_norm(storage, dividing, {1, 2, 5, 4, 6}, 3, true);
  check_padding(storage, blending);
  for (const auto mode : {CUDNN_CROSS_CORRELATION, CUDNN_CONVOLUTION}) check_unfolding(storage, mode);
}

int main(int argc, char** argv) {
  OK(cudnnCreate(&dnn));
  check_all({}, {});
  check_all({CUDNN_DATA_FLOAT, kPadded}, {0.5, -2});
  if (wants_all(argc, argv)) {
    check_all({CUDNN_DATA_DOUBLE, kNhwc}, {0.5, -2});
    check_all({CUDNN_DATA_HALF}, {});
  }
  check_normalization();
  check_callback();
  OK(cudnnDestroy(dnn));
  return finish();
}
