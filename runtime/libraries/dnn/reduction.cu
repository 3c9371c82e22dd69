// The reductions of whole tensors, and the kernels that other reductions share.
#include "runtime/libraries/dnn/descriptors.h"
#include "runtime/libraries/dnn/reduction.cuh"
#include "runtime/libraries/dnn/tensor_ops.h"

namespace cocl::dnn {

unsigned slicesFor(unsigned groups, unsigned length) {
  constexpr unsigned kShortRun = 32, kThreadsToFillADevice = 1 << 18;
  if (length <= 2 * kShortRun) return 1;
  const unsigned wanted = kThreadsToFillADevice / groups;
  // A warp's worth even when groups abound, so that its loads stay together.
  return min(length / kShortRun, max(wanted, kShortRun));
}

template <class T>
void foldSlices(const Handle& handle, Fold fold, const T* partials, unsigned slices, unsigned groups, T* results) {
  foldInSlices(handle, fold, groups, slices, results, [&](T* fewer, unsigned fewerSlices) {
    forEachIndex(handle, groups * fewerSlices, [=] __device__(unsigned index) {
      fewer[index] = fold.over(index, groups * fewerSlices, groups * slices, [&](unsigned i) { return partials[i]; });
    });
  });
}

template void foldSlices(const Handle&, Fold, const float*, unsigned, unsigned, float*);
template void foldSlices(const Handle&, Fold, const double*, unsigned, unsigned, double*);

namespace {

template <class Real>
__device__ Real measured(Measure measure, Real x) {
  switch (measure) {
    case Measure::Magnitude: return fabs(x);
    case Measure::Square: return x * x;
    case Measure::OneForZero: return x == 0 ? 1 : x;
    default: return x;
  }
}

}  // namespace

void reduceElements(const Handle& handle, const Tensor& from, Measure measure, Fold fold, const Tensor& results) {
  inPrecisionOf(from, [&]<class Real>() {
    const Elements<Real> x(from);
    reduce(handle, {from, results}, fold, results.as<Real>(),
           [=] __device__(const int* at) { return measured(measure, x[at[0]]); });
  });
}

}  // namespace cocl::dnn

using namespace cocl::dnn;

namespace {

struct Recipe {
  Measure measure;
  Fold::Kind fold;
};

// By cudnnReduceTensorOp_t.
constexpr Recipe kRecipes[] = {
    {Measure::Value, Fold::Sum},     {Measure::Value, Fold::Product},     {Measure::Value, Fold::Minimum},
    {Measure::Value, Fold::Maximum}, {Measure::Magnitude, Fold::Maximum}, {Measure::Value, Fold::Sum},
    {Measure::Magnitude, Fold::Sum}, {Measure::Square, Fold::Sum},        {Measure::OneForZero, Fold::Product}};

size_t indexBytes(const cudnnReduceTensorStruct& reduction, const Layout& out) {
  const bool selects = kRecipes[reduction.op].fold >= Fold::Minimum;
  if (!selects || reduction.indices == CUDNN_REDUCE_TENSOR_NO_INDICES) return 0;
  if (reduction.indexType != CUDNN_32BIT_INDICES) unsupported("indices of a reduction that are not 32 bits wide");
  return sizeof(int) * out.count();
}

// For each extreme, the first position among the reduced dimensions that holds it.
void locate(const Handle& handle, const Tensor& from, Measure measure, const Tensor& extremes, int* indices) {
  Layout positions = from;
  for (int d = 0; d < from.rank; ++d) positions.size[d] /= extremes.size[d];
  inPrecisionOf(from, [&]<class Real>() {
    const Elements<Real> x(from);
    const Real* extreme = extremes.as<Real>();
    reduce(handle, {from, packed(extremes), extremes, packed(positions)}, {Fold::Minimum}, indices,
           [=] __device__(const int* at) {
             const Real value = measured(measure, x[at[0]]), wanted = extreme[at[2]];
             return value == wanted || (isnan(value) && isnan(wanted)) ? at[3] : INT_MAX;
           });
  });
}

void takeRoots(const Handle& handle, const Tensor& squares) {
  inPrecisionOf(squares, [&]<class Real>() {
    Real* values = squares.as<Real>();
    forEachIndex(handle, squares.count(), [=] __device__(unsigned i) { values[i] = sqrt(values[i]); });
  });
}

void reduceTensor(const Handle& handle, const cudnnReduceTensorStruct& reduction, const Tensor& from, const Tensor& to,
                  Blend blend, int* indices) {
  requireBroadcast(to, from);
  const Recipe recipe = kRecipes[reduction.op];
  const Temporaries folded(handle, to);
  reduceElements(handle, from, recipe.measure, {recipe.fold, reduction.nans == CUDNN_PROPAGATE_NAN}, folded[0]);
  if (indices != nullptr) locate(handle, from, recipe.measure, folded[0], indices);
  if (reduction.op == CUDNN_REDUCE_TENSOR_NORM2) takeRoots(handle, folded[0]);
  if (reduction.op == CUDNN_REDUCE_TENSOR_AVG) blend.alpha = blend.alpha * to.count() / from.count();
  transform(handle, folded[0], to, blend);
}

}  // namespace

cudnnStatus_t cudnnGetReductionIndicesSize(cudnnHandle_t handle, cudnnReduceTensorDescriptor_t desc,
                                           cudnnTensorDescriptor_t aDesc, cudnnTensorDescriptor_t cDesc,
                                           size_t* bytes) {
  return guarded([&] {
    require(handle != nullptr);
    requireBroadcast(layoutOf(cDesc), layoutOf(aDesc));
    at(bytes) = indexBytes(at(desc), *cDesc);
  });
}

cudnnStatus_t cudnnGetReductionWorkspaceSize(cudnnHandle_t handle, cudnnReduceTensorDescriptor_t desc,
                                             cudnnTensorDescriptor_t aDesc, cudnnTensorDescriptor_t cDesc,
                                             size_t* bytes) {
  return guarded([&] {
    require(handle != nullptr && desc != nullptr);
    requireBroadcast(layoutOf(cDesc), layoutOf(aDesc));
    at(bytes) = 0;
  });
}

cudnnStatus_t cudnnReduceTensor(cudnnHandle_t handle, cudnnReduceTensorDescriptor_t desc, void* indices,
                                size_t indicesBytes, void* /*workspace*/, size_t /*workspaceBytes*/, const void* alpha,
                                cudnnTensorDescriptor_t aDesc, const void* a, const void* beta,
                                cudnnTensorDescriptor_t cDesc, void* c) {
  return guarded([&] {
    const Tensor to = tensorOf(cDesc, c);
    requireComputeType(at(desc).computeType, to);
    const size_t needed = indexBytes(*desc, to);
    if (needed != 0 && (indices == nullptr || indicesBytes < needed)) fail(CUDNN_STATUS_INVALID_VALUE);
    reduceTensor(at(handle), *desc, tensorOf(aDesc, a), to, blendFor(to, alpha, beta),
                 needed != 0 ? static_cast<int*>(indices) : nullptr);
  });
}

cudnnStatus_t cudnnConvolutionBackwardBias(cudnnHandle_t handle, const void* alpha, cudnnTensorDescriptor_t dyDesc,
                                           const void* dy, const void* beta, cudnnTensorDescriptor_t dbDesc, void* db) {
  return guarded([&] {
    const Tensor gradient = tensorOf(dyDesc, dy), bias = tensorOf(dbDesc, db);
    require(bias.size[1] == gradient.size[1] && bias.count() == bias.size[1]);
    reduceTensor(at(handle), {}, gradient, bias, blendFor(bias, alpha, beta), nullptr);
  });
}
