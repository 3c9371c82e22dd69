// Connectionist temporal classification (Graves et al., 2006). A path goes through the states of a sample: its labels,
// with a blank before, between and after them. The paths are summed from both ends, in logarithms.
#include <algorithm>
#include <numeric>

#include "runtime/libraries/dnn/reduction.cuh"
#include "runtime/libraries/dnn/uploaded.h"

using namespace cocl::dnn;

struct cudnnCTCLossStruct {
  cudnnDataType_t computeType = CUDNN_DATA_FLOAT;
  cudnnLossNormalizationMode_t normalization = CUDNN_LOSS_NORMALIZATION_NONE;
  cudnnNanPropagation_t nans = CUDNN_NOT_PROPAGATE_NAN;
  int maxLabelLength = 256;
};

namespace {

constexpr int kBlank = 0;
constexpr unsigned kPathThreads = 128;

// In device memory.
struct Labels {
  const int *labels, *labelLengths, *inputLengths;
  int longest;
};

struct Sample {
  // A sample is too short if its steps cannot hold its labels, with a blank between equal neighbours.
  enum Kind { Usable, TooShort, Invalid } kind;
  int firstLabel, states, steps;
};

template <class Real>
__device__ Real logOfSum(Real a, Real b, Real c) {
  const Real largest = fmax(a, fmax(b, c));
  return largest == -INFINITY ? a + b + c : largest + log(exp(a - largest) + exp(b - largest) + exp(c - largest));
}

template <class Real>
struct Lattice {
  __device__ int labelOf(const Sample& sample, int state) const {
    return state % 2 == 0 ? kBlank : labels[sample.firstLabel + state / 2];
  }
  __device__ Real emission(int n, const Sample& sample, int step, int state) const {
    return logs[step * stepStride + n * sampleStride + labelOf(sample, state) * labelStride];
  }
  // Over the paths that reach the state from one end, without what it emits itself.
  __device__ Real& paths(bool fromEnd, int n, int step, int state) const {
    return sums[((size_t{2} * n + fromEnd) * steps + step) * mostStates + state];
  }
  __device__ Real pathsThrough(bool fromEnd, int n, const Sample& sample, int step, int state) const {
    return paths(fromEnd, n, step, state) + emission(n, sample, step, state);
  }

  const Sample* samples;
  const int* labels;
  const Real* logs;
  int stepStride, sampleStride, labelStride;
  Real* sums;
  int steps, mostStates;
};

// A block takes one sample from one end.
template <class Real>
__global__ void sumPaths(Lattice<Real> lattice) {
  const int n = blockIdx.x / 2;
  const bool fromEnd = blockIdx.x % 2 == 1;
  const Sample sample = lattice.samples[n];
  const int way = fromEnd ? -1 : 1;
  for (int taken = 0; taken < sample.steps; ++taken) {
    const int step = fromEnd ? sample.steps - 1 - taken : taken;
    for (int passed = threadIdx.x; passed < sample.states; passed += kPathThreads) {
      const int state = fromEnd ? sample.states - 1 - passed : passed;
      const auto from = [&](int back, bool isAllowed) -> Real {
        return isAllowed ? lattice.pathsThrough(fromEnd, n, sample, step - way, state - back * way) : -INFINITY;
      };
      const bool skips = passed >= 2 && lattice.labelOf(sample, state) != lattice.labelOf(sample, state - 2 * way);
      const Real start = passed < 2 ? 0 : -INFINITY;
      lattice.paths(fromEnd, n, step, state) =
          taken == 0 ? start : logOfSum(from(0, true), from(1, passed >= 1), from(2, skips));
    }
    __syncthreads();
  }
}

// A sample that is not usable gets no steps, so nothing of it is read.
void describeSamples(const Handle& handle, const Layout& x, Labels given, Sample* samples) {
  const int mostSteps = x.size[0], alphabet = x.size[2];
  forEachIndex(handle, x.size[1], [=] __device__(unsigned n) {
    const int length = given.labelLengths[n], steps = given.inputLengths[n];
    bool isValid = steps >= 0 && steps <= mostSteps;
    int first = 0, needed = length;
    for (unsigned other = 0; other <= n && isValid; ++other) {
      isValid = given.labelLengths[other] >= 0 && given.labelLengths[other] <= given.longest;
      if (other < n) first += given.labelLengths[other];
    }
    for (int i = first; isValid && i < first + length; ++i) {
      isValid = given.labels[i] >= 0 && given.labels[i] < alphabet;
      needed += i > first && given.labels[i] == given.labels[i - 1];
    }
    const Sample::Kind kind = !isValid ? Sample::Invalid : needed > steps ? Sample::TooShort : Sample::Usable;
    samples[n] = {kind, first, kind == Sample::Usable ? 2 * length + 1 : 0, kind == Sample::Usable ? steps : 0};
  });
}

template <class Real>
void takeLogarithms(Handle& handle, const cudnnCTCLossStruct& desc, Tensor x, Tensor logs) {
  if (desc.normalization == CUDNN_LOSS_NORMALIZATION_NONE) {
    const Real* probabilities = x.as<Real>();
    Real* results = logs.as<Real>();
    return forEachElement(handle, {logs, x},
                          [=] __device__(const int* at) { results[at[0]] = log(probabilities[at[1]]); });
  }
  // The softmax is over the second dimension.
  for (Tensor* tensor : {&x, &logs}) {
    std::swap(tensor->size[1], tensor->size[2]);
    std::swap(tensor->stride[1], tensor->stride[2]);
  }
  const Real one = 1, zero = 0;
  const cudnnStatus_t status = cudnnSoftmaxForward(&handle, CUDNN_SOFTMAX_LOG, CUDNN_SOFTMAX_MODE_CHANNEL, &one, &x,
                                                   x.address, &zero, &logs, logs.address);
  require(status == CUDNN_STATUS_SUCCESS, status);
}

template <class Real>
__device__ Real logLikelihood(const Lattice<Real>& lattice, int n, const Sample& sample) {
  const Real viaLabel = sample.states > 1 ? lattice.pathsThrough(true, n, sample, 0, 1) : -INFINITY;
  return logOfSum<Real>(lattice.pathsThrough(true, n, sample, 0, 0), viaLabel, -INFINITY);
}

// The gradient for a probability is minus the share of the paths that emit it, divided by that probability. The
// gradient for the softmax's input is the probability less that share.
template <class Real>
void differentiate(const Handle& handle, const Lattice<Real>& lattice, const Tensor& dx,
                   const cudnnCTCLossStruct& desc) {
  const bool skipsUnusable = desc.nans == CUDNN_PROPAGATE_NAN,
             hasSoftmax = desc.normalization == CUDNN_LOSS_NORMALIZATION_SOFTMAX;
  Real* gradients = dx.as<Real>();
  const int batch = dx.size[1], alphabet = dx.size[2];
  const int stepStride = dx.stride[0], sampleStride = dx.stride[1], labelStride = dx.stride[2];
  forEachIndex(handle, dx.count(), [=] __device__(unsigned index) {
    const int label = index % alphabet, n = index / alphabet % batch, step = index / alphabet / batch;
    const Sample sample = lattice.samples[n];
    if (sample.kind != Sample::Usable && skipsUnusable) return;
    const Real logarithm =
        lattice.logs[step * lattice.stepStride + n * lattice.sampleStride + label * lattice.labelStride];
    gradients[step * stepStride + n * sampleStride + label * labelStride] =
        hasSoftmax && step < sample.steps ? exp(logarithm) : 0;
  });
  forEachIndex(handle, lattice.steps * batch, [=] __device__(unsigned index) {
    const int n = index % batch, step = index / batch;
    const Sample sample = lattice.samples[n];
    if (step >= sample.steps) return;
    const Real total = logLikelihood(lattice, n, sample);
    for (int state = 0; state < sample.states; ++state) {
      const Real others = lattice.paths(false, n, step, state) + lattice.paths(true, n, step, state) - total;
      gradients[step * stepStride + n * sampleStride + lattice.labelOf(sample, state) * labelStride] -=
          exp(hasSoftmax ? others + lattice.emission(n, sample, step, state) : others);
    }
  });
}

const Layout& checkedInput(cudnnHandle_t handle, cudnnCTCLossAlgo_t algo, cudnnCTCLossDescriptor_t desc,
                           cudnnTensorDescriptor_t xDesc, cudnnTensorDescriptor_t dxDesc) {
  upTo(algo, CUDNN_CTC_LOSS_ALGO_NON_DETERMINISTIC);
  const Layout& x = realLayoutOf(xDesc);
  require(handle != nullptr && x.count() == x.size[0] * x.size[1] * x.size[2]);
  if (dxDesc != nullptr) requireAlike(x, {*dxDesc});
  if (x.type != precisionOf(x.type)) unsupported("CTC loss of halves");
  requireComputeType(at(desc).computeType, x);
  return x;
}

void computeLoss(Handle& handle, const cudnnCTCLossStruct& desc, const Tensor& x, Labels given, void* costs,
                 cudnnTensorDescriptor_t dxDesc, void* dx) {
  require(costs != nullptr && (dx == nullptr || dxDesc != nullptr));
  const int steps = x.size[0], batch = x.size[1];
  // More labels than steps never fit.
  const int mostStates = 2 * std::min(given.longest, steps) + 1;
  const Scratch samples(handle.stream, sizeof(Sample) * batch);
  const Scratch sums(handle.stream, bytesOf(x.type) * 2 * batch * steps * mostStates);
  const Temporaries logarithms(handle, x);
  const Tensor logs = logarithms[0];
  describeSamples(handle, x, given, samples.as<Sample>());
  inPrecisionOf(x, [&]<class Real>() {
    takeLogarithms<Real>(handle, desc, x, logs);
    Lattice<Real> lattice{samples.as<Sample>(), given.labels,    logs.as<Real>(), logs.stride[0], logs.stride[1],
                          logs.stride[2],       sums.as<Real>(), steps,           mostStates};
    void* arguments[] = {&lattice};
    check(cudaLaunchKernel(sumPaths<Real>, 2 * batch, kPathThreads, arguments, 0, handle.stream));
    Real* results = static_cast<Real*>(costs);
    forEachIndex(handle, batch, [=] __device__(unsigned n) {
      const Sample sample = lattice.samples[n];
      results[n] = sample.kind == Sample::Invalid ? NAN : sample.steps == 0 ? 0 : -logLikelihood(lattice, n, sample);
    });
    if (dx != nullptr) differentiate(handle, lattice, tensorOf(dxDesc, dx), desc);
  });
}

bool areWithin(std::span<const int> values, int most) {
  return std::ranges::all_of(values, [&](int value) { return value >= 0 && value <= most; });
}

}  // namespace

cudnnStatus_t cudnnCreateCTCLossDescriptor(cudnnCTCLossDescriptor_t* desc) { return create(desc); }
cudnnStatus_t cudnnDestroyCTCLossDescriptor(cudnnCTCLossDescriptor_t desc) { return destroy(desc); }

cudnnStatus_t cudnnSetCTCLossDescriptor_v8(cudnnCTCLossDescriptor_t desc, cudnnDataType_t computeType,
                                           cudnnLossNormalizationMode_t normalization, cudnnNanPropagation_t nans,
                                           int maxLabelLength) {
  return guarded([&] {
    require(maxLabelLength >= 0);
    at(desc) = {upTo(computeType, CUDNN_DATA_DOUBLE), upTo(normalization, CUDNN_LOSS_NORMALIZATION_SOFTMAX),
                upTo(nans, CUDNN_PROPAGATE_NAN), maxLabelLength};
  });
}

cudnnStatus_t cudnnSetCTCLossDescriptorEx(cudnnCTCLossDescriptor_t desc, cudnnDataType_t computeType,
                                          cudnnLossNormalizationMode_t normalization, cudnnNanPropagation_t nans) {
  return cudnnSetCTCLossDescriptor_v8(desc, computeType, normalization, nans, cudnnCTCLossStruct().maxLabelLength);
}

cudnnStatus_t cudnnSetCTCLossDescriptor(cudnnCTCLossDescriptor_t desc, cudnnDataType_t computeType) {
  return cudnnSetCTCLossDescriptorEx(desc, computeType, CUDNN_LOSS_NORMALIZATION_NONE, CUDNN_NOT_PROPAGATE_NAN);
}

cudnnStatus_t cudnnGetCTCLossDescriptor_v8(cudnnCTCLossDescriptor_t desc, cudnnDataType_t* computeType,
                                           cudnnLossNormalizationMode_t* normalization, cudnnNanPropagation_t* nans,
                                           int* maxLabelLength) {
  return guarded([&] {
    tell(computeType, at(desc).computeType);
    tell(normalization, desc->normalization);
    tell(nans, desc->nans);
    tell(maxLabelLength, desc->maxLabelLength);
  });
}

cudnnStatus_t cudnnGetCTCLossDescriptorEx(cudnnCTCLossDescriptor_t desc, cudnnDataType_t* computeType,
                                          cudnnLossNormalizationMode_t* normalization, cudnnNanPropagation_t* nans) {
  return cudnnGetCTCLossDescriptor_v8(desc, computeType, normalization, nans, nullptr);
}

cudnnStatus_t cudnnGetCTCLossDescriptor(cudnnCTCLossDescriptor_t desc, cudnnDataType_t* computeType) {
  return cudnnGetCTCLossDescriptorEx(desc, computeType, nullptr, nullptr);
}

cudnnStatus_t cudnnGetCTCLossWorkspaceSize_v8(cudnnHandle_t handle, cudnnCTCLossAlgo_t algo,
                                              cudnnCTCLossDescriptor_t desc, cudnnTensorDescriptor_t xDesc,
                                              cudnnTensorDescriptor_t dxDesc, size_t* bytes) {
  return guarded([&] {
    checkedInput(handle, algo, desc, xDesc, dxDesc);
    at(bytes) = 0;
  });
}

cudnnStatus_t cudnnGetCTCLossWorkspaceSize(cudnnHandle_t handle, cudnnTensorDescriptor_t xDesc,
                                           cudnnTensorDescriptor_t dxDesc, const int* /*labels*/,
                                           const int* /*labelLengths*/, const int* /*inputLengths*/,
                                           cudnnCTCLossAlgo_t algo, cudnnCTCLossDescriptor_t desc, size_t* bytes) {
  return cudnnGetCTCLossWorkspaceSize_v8(handle, algo, desc, xDesc, dxDesc, bytes);
}

cudnnStatus_t cudnnCTCLoss_v8(cudnnHandle_t handle, cudnnCTCLossAlgo_t algo, cudnnCTCLossDescriptor_t desc,
                              cudnnTensorDescriptor_t xDesc, const void* x, const int labels[],
                              const int labelLengths[], const int inputLengths[], void* costs,
                              cudnnTensorDescriptor_t dxDesc, void* dx, size_t /*workspaceBytes*/,
                              void* /*workspace*/) {
  return guarded([&] {
    checkedInput(handle, algo, desc, xDesc, dxDesc);
    require(labels != nullptr && labelLengths != nullptr && inputLengths != nullptr);
    computeLoss(*handle, *desc, tensorOf(xDesc, x), {labels, labelLengths, inputLengths, desc->maxLabelLength}, costs,
                dxDesc, dx);
  });
}

cudnnStatus_t cudnnCTCLoss(cudnnHandle_t handle, cudnnTensorDescriptor_t xDesc, const void* x, const int hostLabels[],
                           const int hostLabelLengths[], const int hostInputLengths[], void* costs,
                           cudnnTensorDescriptor_t dxDesc, void* dx, cudnnCTCLossAlgo_t algo,
                           cudnnCTCLossDescriptor_t desc, void* /*workspace*/, size_t /*workspaceBytes*/) {
  return guarded([&] {
    const Layout& layout = checkedInput(handle, algo, desc, xDesc, dxDesc);
    const std::span lengths(&at(hostLabelLengths), layout.size[1]), steps(&at(hostInputLengths), layout.size[1]);
    require(areWithin(lengths, INT_MAX / layout.size[1]) && areWithin(steps, layout.size[0]));
    const std::span labels(hostLabels, std::reduce(lengths.begin(), lengths.end()));
    require((labels.empty() || hostLabels != nullptr) && areWithin(labels, layout.size[2] - 1));
    const Uploaded labelsThere(*handle, labels), lengthsThere(*handle, lengths), stepsThere(*handle, steps);
    computeLoss(*handle, *desc, tensorOf(xDesc, x),
                {labelsThere.data(), lengthsThere.data(), stepsThere.data(), std::ranges::max(lengths)}, costs, dxDesc,
                dx);
  });
}
