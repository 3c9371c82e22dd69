// cuDNN's convolution and its gradients against naive loops, the algorithm queries, and refusals.
// flags: -lcudnn
// also with: COCL_GEMM=cpu16x6 COCL_GEMM=cpu32x12
#include "cudnn_tensors.h"

cudnnHandle_t dnn;

struct Case {
  Shape x, w, pads, strides, dilations;
  int groups = 1;
  cudnnConvolutionMode_t mode = CUDNN_CROSS_CORRELATION;
};

struct Layer {
  Layer(const Case& c, Storage storage)
      : geometry(c),
        filter_storage{storage.type, storage.order == kNhwc ? kNhwc : kNchw},
        x(storage, c.x),
        w(filter_storage, c.w),
        y_shape(c.x.size()) {
    const int rank = static_cast<int>(c.x.size());
    OK(cudnnCreateFilterDescriptor(&filter));
    OK(cudnnSetFilterNdDescriptor(filter, storage.type, storage.order == kNhwc ? CUDNN_TENSOR_NHWC : CUDNN_TENSOR_NCHW,
                                  rank, c.w.data()));
    OK(cudnnCreateConvolutionDescriptor(&desc));
    OK(cudnnSetConvolutionGroupCount(desc, c.groups));
    OK(cudnnSetConvolutionNdDescriptor(desc, rank - 2, c.pads.data(), c.strides.data(), c.dilations.data(), c.mode,
                                       storage.precise().type));
    OK(cudnnGetConvolutionNdForwardOutputDim(desc, x.desc, filter, rank, y_shape.data()));
  }

  ~Layer() {
    OK(cudnnDestroyFilterDescriptor(filter));
    OK(cudnnDestroyConvolutionDescriptor(desc));
  }

  struct Results {
    Values y, dx, dw;
  };

  Results reference(const Tensor& dy) const {
    Results sums{Values(dy.count()), Values(x.count()), Values(w.count())};
    const Case& c = geometry;
    const int inputs = count_of(spatial(c.x)), outputs = count_of(spatial(y_shape)), taps = count_of(spatial(c.w));
    const int samples = c.x[0], channels = c.x[1], filters = c.w[0], depth = c.w[1];
    double *y = sums.y.data(), *dx = sums.dx.data(), *dw = sums.dw.data();
    const double *xs = x.values.data(), *ws = w.values.data(), *dys = dy.values.data();
    const auto accumulate = [&](int output, int tap, int input) {
      if (c.mode == CUDNN_CONVOLUTION) tap = taps - 1 - tap;
      for (int n = 0; n < samples; ++n)
        for (int k = 0; k < filters; ++k)
          for (int j = 0; j < depth; ++j) {
            const int xi = (n * channels + k / (filters / c.groups) * depth + j) * inputs + input;
            const int wi = (k * depth + j) * taps + tap, yi = (n * filters + k) * outputs + output;
            y[yi] += xs[xi] * ws[wi];
            dx[xi] += dys[yi] * ws[wi];
            dw[wi] += dys[yi] * xs[xi];
          }
    };
    for_each_tap(spatial(c.x), spatial(y_shape), spatial(c.w), c.pads, c.strides, c.dilations, accumulate);
    return sums;
  }

  Case geometry;
  Storage filter_storage;
  Tensor x, w;
  Shape y_shape;
  cudnnFilterDescriptor_t filter = nullptr;
  cudnnConvolutionDescriptor_t desc = nullptr;
};

struct Workspace {
  explicit Workspace(size_t bytes) : bytes(bytes), data(bytes == 0 ? nullptr : device_array<char>(bytes)) {}
  ~Workspace() { OK(cudaFree(data)); }

  size_t bytes;
  void* data;
};

void check_fused(const Layer& layer, const Values& convolved) {
  const Storage storage = layer.x.storage;
  Shape bias_shape(layer.y_shape.size(), 1);
  bias_shape[1] = layer.y_shape[1];
  const Tensor z(storage, layer.y_shape), bias(layer.filter_storage, bias_shape), y(storage, layer.y_shape, NAN);
  Values want(convolved.size()), db_want(bias.count());
  for (int i = 0, points = count_of(spatial(z.shape)); i < z.count(); ++i) {
    want[i] = std::fmax(0.5 * convolved[i] + 2 * z[i] + bias[i / points % bias.count()], 0);
    db_want[i / points % bias.count()] += z[i];
  }
  cudnnActivationDescriptor_t relu;
  OK(cudnnCreateActivationDescriptor(&relu));
  OK(cudnnSetActivationDescriptor(relu, CUDNN_ACTIVATION_RELU, CUDNN_NOT_PROPAGATE_NAN, 0));
  const Workspace work(1 << 22);
  y.expect("fused convolution",
           cudnnConvolutionBiasActivationForward(
               dnn, Scalar(storage, 0.5), layer.x.desc, layer.x.data, layer.filter, layer.w.data, layer.desc,
               CUDNN_CONVOLUTION_FWD_ALGO_IMPLICIT_PRECOMP_GEMM, work.data, work.bytes, Scalar(storage, 2), z.desc,
               z.data, bias.desc, bias.data, relu, y.desc, y.data),
           want);
  OK(cudnnDestroyActivationDescriptor(relu));

  const Output db(layer.filter_storage, bias_shape, {2, 1});
  db.expect("bias gradient", cudnnConvolutionBackwardBias(dnn, db.alpha, z.desc, z.data, db.beta, db.desc, db.data),
            db_want);
}

// Algorithm 0 needs no workspace, and algorithm 1 may.
void check(const Case& c, Storage storage, Blending blending, int algo) {
  const Layer layer(c, storage);
  const Tensor &x = layer.x, dy(storage, layer.y_shape);
  const Output y(storage, layer.y_shape, blending), dx(storage, c.x, blending), dw(layer.filter_storage, c.w, blending);
  const Layer::Results want = layer.reference(dy);
  const auto forward = static_cast<cudnnConvolutionFwdAlgo_t>(algo);
  const auto data = static_cast<cudnnConvolutionBwdDataAlgo_t>(algo);
  const auto weights = static_cast<cudnnConvolutionBwdFilterAlgo_t>(algo);
  size_t bytes[3] = {};
  cudnnGetConvolutionForwardWorkspaceSize(dnn, x.desc, layer.filter, layer.desc, y.desc, forward, &bytes[0]);
  cudnnGetConvolutionBackwardDataWorkspaceSize(dnn, layer.filter, dy.desc, layer.desc, dx.desc, data, &bytes[1]);
  cudnnGetConvolutionBackwardFilterWorkspaceSize(dnn, x.desc, dy.desc, layer.desc, layer.filter, weights, &bytes[2]);
  const Workspace work[] = {Workspace(bytes[0]), Workspace(bytes[1]), Workspace(bytes[2])};

  y.expect("convolution",
           cudnnConvolutionForward(dnn, y.alpha, x.desc, x.data, layer.filter, layer.w.data, layer.desc, forward,
                                   work[0].data, bytes[0], y.beta, y.desc, y.data),
           want.y);
  dx.expect("data gradient",
            cudnnConvolutionBackwardData(dnn, dx.alpha, layer.filter, layer.w.data, dy.desc, dy.data, layer.desc, data,
                                         work[1].data, bytes[1], dx.beta, dx.desc, dx.data),
            want.dx);
  dw.expect("filter gradient",
            cudnnConvolutionBackwardFilter(dnn, dw.alpha, x.desc, x.data, dy.desc, dy.data, layer.desc, weights,
                                           work[2].data, bytes[2], dw.beta, layer.filter, dw.data),
            want.dw);
  check_fused(layer, want.y);
}

const Case kSmall{{2, 3, 11, 8}, {6, 3, 3, 2}, {1, 0}, {2, 1}, {1, 1}};
const Case kDepthwise{{3, 4, 9, 10}, {8, 1, 3, 3}, {2, 3}, {1, 3}, {2, 1}, 4, CUDNN_CONVOLUTION};
const Case kVolume{{2, 4, 5, 6, 7}, {6, 2, 2, 3, 2}, {1, 0, 1}, {2, 1, 2}, {1, 2, 1}, 2, CUDNN_CONVOLUTION};
// These have enough work to become matrix products.
const Case kWide{{3, 24, 19, 22}, {32, 24, 3, 3}, {1, 1}, {2, 1}, {1, 1}};
const Case kGrouped{{3, 34, 31, 24}, {42, 17, 3, 2}, {2, 1}, {1, 2}, {2, 3}, 2, CUDNN_CONVOLUTION};
const Case kWideVolume{{2, 12, 9, 10, 11}, {20, 12, 3, 2, 3}, {1, 1, 0}, {1, 1, 1}, {1, 2, 1}};
const Case kPointwise{{4, 64, 28, 28}, {96, 64, 1, 1}, {0, 0}, {2, 2}, {1, 1}};
const Case kOnePoint{{3, 40, 12, 14}, {72, 40, 1, 1}, {0, 0}, {1, 1}, {1, 1}};
const Case kGroupedPoint{{3, 44, 13, 15}, {100, 22, 1, 1}, {0, 0}, {1, 1}, {1, 1}, 2};
const Case kStem{{2, 3, 60, 62}, {64, 3, 7, 7}, {3, 3}, {2, 2}, {1, 1}};
// Some points of dx are under no window, and the stride and the dilation have a common factor.
const Case kSparse{{2, 16, 41, 50}, {48, 16, 2, 3}, {4, 1}, {3, 4}, {1, 2}, 1, CUDNN_CONVOLUTION};
const Case kDeep{{2, 256, 7, 7}, {136, 256, 3, 3}, {1, 1}, {1, 1}, {1, 1}};
// A CPU shares the filters among tiles, and half of them is no whole number of 16-byte reads.
const Case kManyFilters{{2, 16, 9, 9}, {204, 16, 3, 3}, {1, 1}, {1, 1}, {1, 1}};

void check_queries() {
  const Layer layer(kSmall, {});
  const Tensor &x = layer.x, y({}, layer.y_shape);
  const Values want = layer.reference(y).y;
  int most = 0, found = 0;
  OK(cudnnGetConvolutionForwardAlgorithmMaxCount(dnn, &most));
  std::vector<cudnnConvolutionFwdAlgoPerf_t> forward(most);
  OK(cudnnGetConvolutionForwardAlgorithm_v7(dnn, x.desc, layer.filter, layer.desc, y.desc, most, &found,
                                            forward.data()));
  CHECK(found > 1 && found <= most && forward[0].status == CUDNN_STATUS_SUCCESS);
  for (int i = 0; i < found; ++i) {
    if (forward[i].status != CUDNN_STATUS_SUCCESS) continue;
    const Workspace work(forward[i].memory);
    const Output out({}, layer.y_shape, {});
    out.expect("a suggested algorithm",
               cudnnConvolutionForward(dnn, out.alpha, x.desc, x.data, layer.filter, layer.w.data, layer.desc,
                                       forward[i].algo, work.data, work.bytes, out.beta, out.desc, out.data),
               want);
  }
  OK(cudnnFindConvolutionForwardAlgorithmEx(dnn, x.desc, x.data, layer.filter, layer.w.data, layer.desc, y.desc, y.data,
                                            1, &found, forward.data(), nullptr, 0));
  CHECK(found == 1 && forward[0].status == CUDNN_STATUS_SUCCESS && forward[0].memory == 0 && forward[0].time >= 0);
  cudnnConvolutionBwdDataAlgoPerf_t data;
  OK(cudnnFindConvolutionBackwardDataAlgorithm(dnn, layer.filter, y.desc, layer.desc, x.desc, 1, &found, &data));
  CHECK(found == 1 && data.status == CUDNN_STATUS_SUCCESS && data.time >= 0);
  cudnnConvolutionBwdFilterAlgoPerf_t weights;
  OK(cudnnFindConvolutionBackwardFilterAlgorithm(dnn, x.desc, y.desc, layer.desc, layer.filter, 1, &found, &weights));
  CHECK(found == 1 && weights.status == CUDNN_STATUS_SUCCESS && weights.time >= 0);

#ifdef __COCL__  // NVIDIA has dropped this query.
  for (const auto preference : {CUDNN_CONVOLUTION_FWD_NO_WORKSPACE, CUDNN_CONVOLUTION_FWD_PREFER_FASTEST,
                                CUDNN_CONVOLUTION_FWD_SPECIFY_WORKSPACE_LIMIT}) {
    cudnnConvolutionFwdAlgo_t algo;
    size_t bytes = 1;
    OK(cudnnGetConvolutionForwardAlgorithm(dnn, x.desc, layer.filter, layer.desc, y.desc, preference, 0, &algo));
    OK(cudnnGetConvolutionForwardWorkspaceSize(dnn, x.desc, layer.filter, layer.desc, y.desc, algo, &bytes));
    CHECK(bytes == 0);
  }
#endif
}

void check_descriptors() {
  const Layer layer(kDepthwise, {CUDNN_DATA_HALF, kNhwc});
  Shape got(8);
  int* v = got.data();
  cudnnDataType_t type;
  cudnnTensorFormat_t format;
  cudnnConvolutionMode_t mode;
  OK(cudnnSetTensor4dDescriptor(layer.x.desc, CUDNN_TENSOR_NHWC, CUDNN_DATA_HALF, 3, 4, 9, 10));
  OK(cudnnGetTensor4dDescriptor(layer.x.desc, &type, v, v + 1, v + 2, v + 3, v + 4, v + 5, v + 6, v + 7));
  CHECK(type == CUDNN_DATA_HALF && got == Shape({3, 4, 9, 10, 360, 1, 40, 4}));
  OK(cudnnGetFilter4dDescriptor(layer.filter, &type, &format, v, v + 1, v + 2, v + 3));
  OK(cudnnGetConvolution2dForwardOutputDim(layer.desc, layer.x.desc, layer.filter, v + 4, v + 5, v + 6, v + 7));
  CHECK(format == CUDNN_TENSOR_NHWC && got == Shape({8, 1, 3, 3, 3, 8, 9, 5}));
  OK(cudnnGetConvolution2dDescriptor(layer.desc, v, v + 1, v + 2, v + 3, v + 4, v + 5, &mode, &type));
  OK(cudnnGetConvolutionGroupCount(layer.desc, v + 6));
  CHECK(mode == CUDNN_CONVOLUTION && type == CUDNN_DATA_FLOAT && got == Shape({2, 3, 1, 3, 2, 1, 4, 5}));
  size_t bytes = 0;
  OK(cudnnGetTensorSizeInBytes(layer.x.desc, &bytes));
  CHECK(bytes == 2160);

  const auto set = [&](int n, int c) {
    return cudnnSetTensor4dDescriptor(layer.x.desc, CUDNN_TENSOR_NCHW, CUDNN_DATA_FLOAT, n, c, 9, 10);
  };
  CHECK(set(0, 4) == CUDNN_STATUS_BAD_PARAM && set(1 << 16, 1 << 16) == CUDNN_STATUS_NOT_SUPPORTED);
  OK(set(3, 5));
  CHECK(cudnnGetConvolutionNdForwardOutputDim(layer.desc, layer.x.desc, layer.filter, 4, v) == CUDNN_STATUS_BAD_PARAM);
  CHECK(cudnnSetConvolution2dDescriptor(layer.desc, 0, 0, 0, 1, 1, 1, mode, type) == CUDNN_STATUS_BAD_PARAM);
  CHECK(std::strcmp(cudnnGetErrorString(CUDNN_STATUS_BAD_PARAM), "CUDNN_STATUS_BAD_PARAM") == 0);
  OK(cudnnGetProperty(MAJOR_VERSION, v));
  CHECK(*v == CUDNN_MAJOR && cudnnGetVersion() >= 8900);
}

void check_refusals() {
  const Layer layer(kSmall, {});
  const Output y({}, layer.y_shape, {});
  const auto convolve = [&](const void* x, cudnnTensorDescriptor_t y_desc) {
    return cudnnConvolutionForward(dnn, y.alpha, layer.x.desc, x, layer.filter, layer.w.data, layer.desc,
                                   CUDNN_CONVOLUTION_FWD_ALGO_IMPLICIT_GEMM, nullptr, 0, y.beta, y_desc, y.data);
  };
  CHECK(convolve(nullptr, y.desc) != CUDNN_STATUS_SUCCESS);
  CHECK(convolve(layer.x.data, layer.x.desc) != CUDNN_STATUS_SUCCESS);
  OK(cudnnSetTensor4dDescriptor(layer.x.desc, CUDNN_TENSOR_NCHW, CUDNN_DATA_INT8, 2, 3, 11, 8));
  CHECK(convolve(layer.x.data, y.desc) != CUDNN_STATUS_SUCCESS);
  y.expect("a refused call", CUDNN_STATUS_SUCCESS, y.values);
}

// A graph must own the temporary memory of the calls that it captured.
void check_capture() {
  const Layer layer(kWide, {});
  const Output y({}, layer.y_shape, {1, 1});
  cudaStream_t stream;
  cudaGraph_t graph;
  cudaGraphExec_t executable;
  OK(cudaStreamCreate(&stream));
  OK(cudnnSetStream(dnn, stream));
  OK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
  const cudnnStatus_t status =
      cudnnConvolutionForward(dnn, y.alpha, layer.x.desc, layer.x.data, layer.filter, layer.w.data, layer.desc,
                              CUDNN_CONVOLUTION_FWD_ALGO_IMPLICIT_GEMM, nullptr, 0, y.beta, y.desc, y.data);
  OK(cudaStreamEndCapture(stream, &graph));
  OK(cudaGraphInstantiate(&executable, graph, 0));
  for (int launch = 0; launch < 2; ++launch) OK(cudaGraphLaunch(executable, stream));
  y.Tensor::expect("a captured convolution", status, layer.reference(y).y, 2, 1);
  OK(cudaGraphExecDestroy(executable));
  OK(cudaGraphDestroy(graph));
  OK(cudnnSetStream(dnn, nullptr));
  OK(cudaStreamDestroy(stream));
}

void check_every_combination() {
  int turn = 0;
  for (const Case& c : {kSmall, kDepthwise, kVolume, kWide, kGrouped, kWideVolume, kPointwise, kOnePoint, kGroupedPoint,
                        kStem, kSparse, kDeep, kManyFilters})
    for (const cudnnDataType_t type : {CUDNN_DATA_FLOAT, CUDNN_DATA_DOUBLE, CUDNN_DATA_HALF, CUDNN_DATA_BFLOAT16})
      for (const Order order : {kNchw, kNhwc, kPadded}) {
        ++turn;
        check(c, {type, order}, turn % 2 == 0 ? Blending{} : Blending{0.5, -2}, turn % 5 % 2);
      }
  // The samples' copies exceed the scratch memory of one run.
  check({{7, 1, 900, 1000}, {5, 1, 1, 2}, {0, 0}, {1, 1}, {1, 1}}, {}, {0.5, -2}, 1);
}

int main(int argc, char** argv) {
  OK(cudnnCreate(&dnn));
  check_descriptors();
  check(kSmall, {CUDNN_DATA_FLOAT, kPadded}, {}, 0);
  check(kDepthwise, {CUDNN_DATA_HALF, kNhwc}, {0.5, -2}, 1);
  check(kVolume, {}, {2, 1}, 1);
  check(kWide, {}, {}, 0);
  check(kGrouped, {CUDNN_DATA_HALF, kNhwc}, {0.5, -2}, 1);
  check(kSparse, {CUDNN_DATA_FLOAT, kNhwc}, {0.5, -2}, 1);
  check(kOnePoint, {}, {}, 1);
  check(kManyFilters, {}, {}, 1);
  check_queries();
  check_refusals();
  check_capture();
  if (wants_all(argc, argv)) check_every_combination();
  OK(cudnnDestroy(dnn));
  return finish();
}
