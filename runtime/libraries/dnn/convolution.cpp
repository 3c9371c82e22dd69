// Convolution as a matrix product over unfolded input, a run of output points at a time.
#include "runtime/libraries/dnn/convolution.h"

#include <cublas_v2.h>

#include <algorithm>
#include <memory>

#include "runtime/libraries/dnn/convolution_kernels.h"
#include "runtime/libraries/dnn/tensor_ops.h"

namespace cocl::dnn {
namespace {

Layout outputOf(const cudnnConvolutionStruct& desc, const Layout& x, const Layout& w) {
  require(x.rank == w.rank && x.size[1] == int64_t{w.size[1]} * desc.groups && w.size[0] % desc.groups == 0);
  Layout y = slidOver(x, desc.sliding, w.size + 2);
  y.size[1] = w.size[0];
  return y;
}

// Unfolding pays only if many outputs share what was unfolded, and there is enough work to cover more launches.
bool isDirect(const Convolution& convolution) {
  constexpr int64_t kFewOutputs = 4, kFewProducts = 1 << 22;
  return convolution.outputsPerGroup() <= kFewOutputs ||
         int64_t{convolution.w.count()} * convolution.points() <= kFewProducts;
}

// What a pass keeps in its workspace.
struct Plan {
  static constexpr size_t kAlignment = 256, kMatrixBudget = size_t{63} << 20;

  Plan(const Convolution& convolution, Pass pass) {
    const cudnnDataType_t precision = precisionOf(convolution.w.type);
    const auto bytesFor = [&](size_t count) { return (count * bytesOf(precision) + kAlignment - 1) & -kAlignment; };
    const bool widensFilter = !isDirect(convolution) && convolution.w.type != precision;
    if (widensFilter || pass == Pass::BackwardFilter) filterBytes = bytesFor(convolution.w.count());
    if (isDirect(convolution)) return;

    const size_t inputRows = static_cast<size_t>(convolution.weightsPerOutput()) * convolution.groups;
    const size_t outputRows = convolution.y.size[1], points = convolution.points() / convolution.y.size[0];
    const size_t fitting = kMatrixBudget / bytesOf(precision) / (inputRows + outputRows);
    columns = std::clamp<size_t>(fitting < points ? fitting : fitting - fitting % points, 1, convolution.points());
    inputBytes = bytesFor(inputRows * columns);
    outputBytes = bytesFor(outputRows * columns);
  }

  size_t bytes() const { return filterBytes + inputBytes + outputBytes; }

  // A run has whole samples, or a part of one.
  int columns = 0;
  size_t filterBytes = 0, inputBytes = 0, outputBytes = 0;
};

class Execution {
 public:
  Execution(Handle& handle, const Convolution& convolution, Pass pass, Workspace workspace)
      : handle_(handle), convolution_(convolution), plan_(convolution, pass), filter_(convolution.w) {
    if (workspace.address == nullptr ||
        std::align(Plan::kAlignment, plan_.bytes(), workspace.address, workspace.bytes) == nullptr) {
      own_ = std::make_unique<Scratch>(handle.stream, plan_.bytes());
      workspace.address = own_->as<void>();
    }
    char* memory = static_cast<char*>(workspace.address);
    unfolded_ = memory + plan_.filterBytes;
    outputs_ = unfolded_ + plan_.inputBytes;
    if (plan_.filterBytes == 0) return;
    filter_.type = precisionOf(filter_.type);
    filter_.address = memory;
    if (pass != Pass::BackwardFilter) transform(handle, convolution.w, filter_);
  }

  void forward(const Epilogue& epilogue) {
    if (isDirect(convolution_)) return writeOutput(handle_, convolution_, {}, epilogue);
    forEachRun([&](int first, int count) {
      unfoldInput(handle_, convolution_, {unfolded_, first, count});
      multiply(unfolded(count), filter(), outputs(count), false);
      writeOutput(handle_, convolution_, {outputs_, first, count}, epilogue);
    });
  }

  void backwardData(Blend blend) {
    if (isDirect(convolution_)) return writeInputGradient(handle_, convolution_, {}, blend);
    forEachRun([&](int first, int count) {
      gatherOutput(handle_, convolution_, {outputs_, first, count});
      multiply(outputs(count), filter().transposed(), unfolded(count), false);
      const bool startsSample = first % pointsPerSample() == 0;
      writeInputGradient(handle_, convolution_, {unfolded_, first, count},
                         {blend.alpha, startsSample ? blend.beta : 1});
    });
  }

  void backwardFilter(Blend blend) {
    if (isDirect(convolution_)) {
      sumFilterGradient(handle_, convolution_, filter_.address);
    } else {
      forEachRun([&](int first, int count) {
        unfoldInput(handle_, convolution_, {unfolded_, first, count});
        gatherOutput(handle_, convolution_, {outputs_, first, count});
        multiply(unfolded(count).transposed(), outputs(count), filter(), first != 0);
      });
    }
    transform(handle_, filter_, convolution_.w, blend);
  }

 private:
  // One matrix for each group, end to end, as cuBLAS sees them: by columns.
  struct Matrices {
    void* address;
    int rows, columns;
    cublasOperation_t operation = CUBLAS_OP_N;

    Matrices transposed() const { return {address, rows, columns, CUBLAS_OP_T}; }
    long long stride() const { return static_cast<long long>(rows) * columns; }
  };

  Matrices unfolded(int count) const { return {unfolded_, count, convolution_.weightsPerOutput()}; }
  Matrices outputs(int count) const { return {outputs_, count, convolution_.outputsPerGroup()}; }
  Matrices filter() const { return {filter_.address, convolution_.weightsPerOutput(), convolution_.outputsPerGroup()}; }

  void multiply(const Matrices& a, const Matrices& b, const Matrices& product, bool accumulates) {
    const auto call = [&]<class Real>(auto gemm, Real one) {
      const Real beta = accumulates ? 1 : 0;
      return gemm(blasOf(handle_), a.operation, b.operation, product.rows, product.columns,
                  a.operation == CUBLAS_OP_N ? a.columns : a.rows, &one, static_cast<Real*>(a.address), a.rows,
                  a.stride(), static_cast<Real*>(b.address), b.rows, b.stride(), &beta,
                  static_cast<Real*>(product.address), product.rows, product.stride(), convolution_.groups);
    };
    const cublasStatus_t status = filter_.type == CUDNN_DATA_DOUBLE ? call(cublasDgemmStridedBatched, 1.0)
                                                                    : call(cublasSgemmStridedBatched, 1.0F);
    if (status != CUBLAS_STATUS_SUCCESS) fail(CUDNN_STATUS_EXECUTION_FAILED);
  }

  int pointsPerSample() const { return convolution_.points() / convolution_.y.size[0]; }

  template <class Body>
  void forEachRun(Body body) const {
    const int boundary = plan_.columns < pointsPerSample() ? pointsPerSample() : convolution_.points();
    for (int first = 0; first < convolution_.points();) {
      const int count = std::min(plan_.columns, boundary - first % boundary);
      body(first, count);
      first += count;
    }
  }

  Handle& handle_;
  const Convolution& convolution_;
  Plan plan_;
  std::unique_ptr<Scratch> own_;
  Tensor filter_;
  char* unfolded_ = nullptr;
  char* outputs_ = nullptr;
};

void place(Convolution& convolution, const void* x, const void* w, const void* y) {
  convolution.x = tensorOf(&convolution.x, x);
  convolution.w = tensorOf(&convolution.w, w);
  convolution.y = tensorOf(&convolution.y, y);
}

}  // namespace

Convolution::Convolution(const cudnnConvolutionStruct* desc, const Layout* xDesc, const cudnnFilterStruct* wDesc,
                         const Layout* yDesc)
    : x{realLayoutOf(xDesc)},
      w{realLayoutOf(wDesc)},
      y{realLayoutOf(yDesc)},
      windows(windowsOf(x, y, at(desc).sliding, w.size + 2)),
      groups(desc->groups),
      flipsFilter(desc->mode == CUDNN_CONVOLUTION),
      isFilterChannelsLast(wDesc->format == CUDNN_TENSOR_NHWC) {
  requireAlike(outputOf(*desc, x, w), {y});
  require(x.type == w.type);
  requireComputeType(desc->computeType, x);
}

size_t workspaceBytes(const Convolution& convolution, Pass pass) {
  return Plan(convolution, pass).bytes() + Plan::kAlignment;
}

void run(Handle& handle, Convolution convolution, Pass pass, const void* x, const void* w, const void* y, Blend blend,
         Workspace workspace) {
  place(convolution, x, w, y);
  Execution execution(handle, convolution, pass, workspace);
  switch (pass) {
    case Pass::Forward: return execution.forward({blend, convolution.y, {}});
    case Pass::BackwardData: return execution.backwardData(blend);
    case Pass::BackwardFilter: return execution.backwardFilter(blend);
  }
}

}  // namespace cocl::dnn

using namespace cocl::dnn;

cudnnStatus_t cudnnGetConvolutionNdForwardOutputDim(cudnnConvolutionDescriptor_t desc, cudnnTensorDescriptor_t xDesc,
                                                    cudnnFilterDescriptor_t wDesc, int rank, int sizes[]) {
  return guarded([&] {
    const Layout y = outputOf(at(desc), layoutOf(xDesc), layoutOf(wDesc));
    require(rank == y.rank);
    tellSome(&at(sizes), rank, y.size, rank);
  });
}

cudnnStatus_t cudnnGetConvolution2dForwardOutputDim(cudnnConvolutionDescriptor_t desc, cudnnTensorDescriptor_t xDesc,
                                                    cudnnFilterDescriptor_t wDesc, int* n, int* c, int* h, int* w) {
  int sizes[4];
  const cudnnStatus_t status = cudnnGetConvolutionNdForwardOutputDim(desc, xDesc, wDesc, 4, sizes);
  if (status == CUDNN_STATUS_SUCCESS) tellEach({n, c, h, w}, sizes, 4);
  return status;
}

cudnnStatus_t cudnnConvolutionForward(cudnnHandle_t handle, const void* alpha, cudnnTensorDescriptor_t xDesc,
                                      const void* x, cudnnFilterDescriptor_t wDesc, const void* w,
                                      cudnnConvolutionDescriptor_t desc, cudnnConvolutionFwdAlgo_t algo,
                                      void* workspace, size_t workspaceBytes, const void* beta,
                                      cudnnTensorDescriptor_t yDesc, void* y) {
  return guarded([&] {
    upTo(algo, CUDNN_CONVOLUTION_FWD_ALGO_WINOGRAD_NONFUSED);
    run(at(handle), {desc, xDesc, wDesc, yDesc}, Pass::Forward, x, w, y, blendFor(at(yDesc), alpha, beta),
        {workspace, workspaceBytes});
  });
}

cudnnStatus_t cudnnConvolutionBackwardData(cudnnHandle_t handle, const void* alpha, cudnnFilterDescriptor_t wDesc,
                                           const void* w, cudnnTensorDescriptor_t dyDesc, const void* dy,
                                           cudnnConvolutionDescriptor_t desc, cudnnConvolutionBwdDataAlgo_t algo,
                                           void* workspace, size_t workspaceBytes, const void* beta,
                                           cudnnTensorDescriptor_t dxDesc, void* dx) {
  return guarded([&] {
    upTo(algo, CUDNN_CONVOLUTION_BWD_DATA_ALGO_WINOGRAD_NONFUSED);
    run(at(handle), {desc, dxDesc, wDesc, dyDesc}, Pass::BackwardData, dx, w, dy, blendFor(at(dxDesc), alpha, beta),
        {workspace, workspaceBytes});
  });
}

cudnnStatus_t cudnnConvolutionBackwardFilter(cudnnHandle_t handle, const void* alpha, cudnnTensorDescriptor_t xDesc,
                                             const void* x, cudnnTensorDescriptor_t dyDesc, const void* dy,
                                             cudnnConvolutionDescriptor_t desc, cudnnConvolutionBwdFilterAlgo_t algo,
                                             void* workspace, size_t workspaceBytes, const void* beta,
                                             cudnnFilterDescriptor_t dwDesc, void* dw) {
  return guarded([&] {
    upTo(algo, CUDNN_CONVOLUTION_BWD_FILTER_ALGO_FFT_TILING);
    run(at(handle), {desc, xDesc, dwDesc, dyDesc}, Pass::BackwardFilter, x, dw, dy, blendFor(at(dwDesc), alpha, beta),
        {workspace, workspaceBytes});
  });
}

cudnnStatus_t cudnnConvolutionBiasActivationForward(
    cudnnHandle_t handle, const void* alpha1, cudnnTensorDescriptor_t xDesc, const void* x,
    cudnnFilterDescriptor_t wDesc, const void* w, cudnnConvolutionDescriptor_t desc, cudnnConvolutionFwdAlgo_t algo,
    void* workspace, size_t workspaceBytes, const void* alpha2, cudnnTensorDescriptor_t zDesc, const void* z,
    cudnnTensorDescriptor_t biasDesc, const void* bias, cudnnActivationDescriptor_t activation,
    cudnnTensorDescriptor_t yDesc, void* y) {
  return guarded([&] {
    upTo(algo, CUDNN_CONVOLUTION_FWD_ALGO_WINOGRAD_NONFUSED);
    Convolution convolution(desc, xDesc, wDesc, yDesc);
    place(convolution, x, w, y);
    const Blend blend = blendFor(convolution.y, alpha1, alpha2);
    const Epilogue epilogue{blend, blend.beta == 0 ? convolution.y : tensorOf(zDesc, z), tensorOf(biasDesc, bias),
                            at(activation)};
    requireAlike(convolution.y, {epilogue.z});
    requireBroadcast(epilogue.bias, convolution.y);
    require(epilogue.bias.size[1] == convolution.y.size[1] && epilogue.bias.count() == epilogue.bias.size[1]);
    Execution(at(handle), convolution, Pass::Forward, {workspace, workspaceBytes}).forward(epilogue);
  });
}
