// The queries for convolution algorithms. All algorithms do the same work, and none needs a workspace.
#include <memory>

#include "runtime/libraries/dnn/convolution.h"

using namespace cocl::dnn;

namespace {

// NVIDIA's usual choice in every pass.
constexpr int kPreferred = 1;

int algorithmCount(Pass pass) {
  constexpr int kCounts[] = {CUDNN_CONVOLUTION_FWD_ALGO_COUNT, CUDNN_CONVOLUTION_BWD_DATA_ALGO_COUNT,
                             CUDNN_CONVOLUTION_BWD_FILTER_ALGO_COUNT};
  return kCounts[static_cast<int>(pass)];
}

cudnnStatus_t tellAlgorithmCount(cudnnHandle_t handle, Pass pass, int* count) {
  return guarded([&] {
    require(handle != nullptr);
    at(count) = algorithmCount(pass);
  });
}

struct Buffers {
  const void *x, *w, *y;
};

using Event = std::unique_ptr<CUevent_st, decltype(&cudaEventDestroy)>;

Event recordEvent(cudaStream_t stream) {
  cudaEvent_t made = nullptr;
  check(cudaEventCreate(&made));
  Event event(made, cudaEventDestroy);
  check(cudaEventRecord(made, stream));
  return event;
}

struct Query {
  cudnnHandle_t handle;
  Pass pass;
  cudnnConvolutionDescriptor_t desc;
  cudnnTensorDescriptor_t xDesc;
  cudnnFilterDescriptor_t wDesc;
  cudnnTensorDescriptor_t yDesc;

  Convolution convolution() const {
    require(handle != nullptr);
    return {desc, xDesc, wDesc, yDesc};
  }

  cudnnStatus_t tellWorkspace(int algo, size_t* bytes) const {
    return guarded([&] {
      convolution();
      upTo(algo, algorithmCount(pass) - 1);
      at(bytes) = 0;
    });
  }

  template <class Preference, class Algorithm>
  cudnnStatus_t choose(Preference preference, size_t /*limit*/, Algorithm* algo) const {
    return guarded([&] {
      convolution();
      upTo<int>(preference, CUDNN_CONVOLUTION_FWD_SPECIFY_WORKSPACE_LIMIT);
      at(algo) = static_cast<Algorithm>(kPreferred);
    });
  }

  // Lists the algorithms, the preferred one first.
  template <class Performance>
  void list(float milliseconds, int room, int* count, Performance* results) const {
    convolution();
    require(room > 0 && results != nullptr);
    for (at(count) = 0; *count < algorithmCount(pass) && *count < room; ++*count) {
      const int algo = *count <= kPreferred ? kPreferred - *count : *count;
      results[*count] = {static_cast<decltype(Performance::algo)>(algo),
                         CUDNN_STATUS_SUCCESS,
                         milliseconds,
                         0,
                         CUDNN_DETERMINISTIC,
                         desc->mathType,
                         {}};
    }
  }

  float millisecondsOn(const Buffers& buffers) const {
    const auto once = [&] { run(at(handle), convolution(), pass, buffers.x, buffers.w, buffers.y, {}); };
    once();  // Builds the kernels.
    const Event start = recordEvent(handle->stream);
    once();
    const Event end = recordEvent(handle->stream);
    float milliseconds = 0;
    check(cudaEventSynchronize(end.get()));
    check(cudaEventElapsedTime(&milliseconds, start.get(), end.get()));
    return milliseconds;
  }

  template <class Performance>
  cudnnStatus_t suggest(int room, int* count, Performance* results) const {
    return guarded([&] { list(-1, room, count, results); });
  }

  template <class Performance>
  cudnnStatus_t find(const Buffers& buffers, int room, int* count, Performance* results) const {
    return guarded([&] { list(millisecondsOn(buffers), room, count, results); });
  }

  template <class Performance>
  cudnnStatus_t find(int room, int* count, Performance* results) const {
    return guarded([&] {
      const Convolution checked = convolution();
      const auto zeros = [&](const Layout& layout) {
        void* address = nullptr;
        check(cudaMalloc(&address, layout.bytes()));
        std::unique_ptr<void, decltype(&cudaFree)> memory(address, cudaFree);
        check(cudaMemsetAsync(address, 0, layout.bytes(), handle->stream));
        return memory;
      };
      const auto x = zeros(checked.x), w = zeros(checked.w), y = zeros(checked.y);
      list(millisecondsOn({x.get(), w.get(), y.get()}), room, count, results);
    });
  }
};

}  // namespace

cudnnStatus_t cudnnGetConvolutionForwardAlgorithmMaxCount(cudnnHandle_t handle, int* count) {
  return tellAlgorithmCount(handle, Pass::Forward, count);
}

cudnnStatus_t cudnnGetConvolutionForwardWorkspaceSize(cudnnHandle_t handle, cudnnTensorDescriptor_t xDesc,
                                                      cudnnFilterDescriptor_t wDesc, cudnnConvolutionDescriptor_t desc,
                                                      cudnnTensorDescriptor_t yDesc, cudnnConvolutionFwdAlgo_t algo,
                                                      size_t* bytes) {
  return Query{handle, Pass::Forward, desc, xDesc, wDesc, yDesc}.tellWorkspace(algo, bytes);
}

cudnnStatus_t cudnnGetConvolutionForwardAlgorithm(cudnnHandle_t handle, cudnnTensorDescriptor_t xDesc,
                                                  cudnnFilterDescriptor_t wDesc, cudnnConvolutionDescriptor_t desc,
                                                  cudnnTensorDescriptor_t yDesc,
                                                  coclConvolutionFwdPreference_t preference, size_t limit,
                                                  cudnnConvolutionFwdAlgo_t* algo) {
  return Query{handle, Pass::Forward, desc, xDesc, wDesc, yDesc}.choose(preference, limit, algo);
}

cudnnStatus_t cudnnGetConvolutionForwardAlgorithm_v7(cudnnHandle_t handle, cudnnTensorDescriptor_t xDesc,
                                                     cudnnFilterDescriptor_t wDesc, cudnnConvolutionDescriptor_t desc,
                                                     cudnnTensorDescriptor_t yDesc, int room, int* count,
                                                     cudnnConvolutionFwdAlgoPerf_t* results) {
  return Query{handle, Pass::Forward, desc, xDesc, wDesc, yDesc}.suggest(room, count, results);
}

cudnnStatus_t cudnnFindConvolutionForwardAlgorithm(cudnnHandle_t handle, cudnnTensorDescriptor_t xDesc,
                                                   cudnnFilterDescriptor_t wDesc, cudnnConvolutionDescriptor_t desc,
                                                   cudnnTensorDescriptor_t yDesc, int room, int* count,
                                                   cudnnConvolutionFwdAlgoPerf_t* results) {
  return Query{handle, Pass::Forward, desc, xDesc, wDesc, yDesc}.find(room, count, results);
}

cudnnStatus_t cudnnFindConvolutionForwardAlgorithmEx(cudnnHandle_t handle, cudnnTensorDescriptor_t xDesc, const void* x,
                                                     cudnnFilterDescriptor_t wDesc, const void* w,
                                                     cudnnConvolutionDescriptor_t desc, cudnnTensorDescriptor_t yDesc,
                                                     void* y, int room, int* count,
                                                     cudnnConvolutionFwdAlgoPerf_t* results, void* /*workspace*/,
                                                     size_t /*workspaceBytes*/) {
  return Query{handle, Pass::Forward, desc, xDesc, wDesc, yDesc}.find({x, w, y}, room, count, results);
}

cudnnStatus_t cudnnGetConvolutionBackwardDataAlgorithmMaxCount(cudnnHandle_t handle, int* count) {
  return tellAlgorithmCount(handle, Pass::BackwardData, count);
}

cudnnStatus_t cudnnGetConvolutionBackwardDataWorkspaceSize(cudnnHandle_t handle, cudnnFilterDescriptor_t wDesc,
                                                           cudnnTensorDescriptor_t dyDesc,
                                                           cudnnConvolutionDescriptor_t desc,
                                                           cudnnTensorDescriptor_t dxDesc,
                                                           cudnnConvolutionBwdDataAlgo_t algo, size_t* bytes) {
  return Query{handle, Pass::BackwardData, desc, dxDesc, wDesc, dyDesc}.tellWorkspace(algo, bytes);
}

cudnnStatus_t cudnnGetConvolutionBackwardDataAlgorithm(cudnnHandle_t handle, cudnnFilterDescriptor_t wDesc,
                                                       cudnnTensorDescriptor_t dyDesc,
                                                       cudnnConvolutionDescriptor_t desc,
                                                       cudnnTensorDescriptor_t dxDesc,
                                                       coclConvolutionBwdDataPreference_t preference, size_t limit,
                                                       cudnnConvolutionBwdDataAlgo_t* algo) {
  return Query{handle, Pass::BackwardData, desc, dxDesc, wDesc, dyDesc}.choose(preference, limit, algo);
}

cudnnStatus_t cudnnGetConvolutionBackwardDataAlgorithm_v7(cudnnHandle_t handle, cudnnFilterDescriptor_t wDesc,
                                                          cudnnTensorDescriptor_t dyDesc,
                                                          cudnnConvolutionDescriptor_t desc,
                                                          cudnnTensorDescriptor_t dxDesc, int room, int* count,
                                                          cudnnConvolutionBwdDataAlgoPerf_t* results) {
  return Query{handle, Pass::BackwardData, desc, dxDesc, wDesc, dyDesc}.suggest(room, count, results);
}

cudnnStatus_t cudnnFindConvolutionBackwardDataAlgorithm(cudnnHandle_t handle, cudnnFilterDescriptor_t wDesc,
                                                        cudnnTensorDescriptor_t dyDesc,
                                                        cudnnConvolutionDescriptor_t desc,
                                                        cudnnTensorDescriptor_t dxDesc, int room, int* count,
                                                        cudnnConvolutionBwdDataAlgoPerf_t* results) {
  return Query{handle, Pass::BackwardData, desc, dxDesc, wDesc, dyDesc}.find(room, count, results);
}

cudnnStatus_t cudnnFindConvolutionBackwardDataAlgorithmEx(cudnnHandle_t handle, cudnnFilterDescriptor_t wDesc,
                                                          const void* w, cudnnTensorDescriptor_t dyDesc, const void* dy,
                                                          cudnnConvolutionDescriptor_t desc,
                                                          cudnnTensorDescriptor_t dxDesc, void* dx, int room,
                                                          int* count, cudnnConvolutionBwdDataAlgoPerf_t* results,
                                                          void* /*workspace*/, size_t /*workspaceBytes*/) {
  return Query{handle, Pass::BackwardData, desc, dxDesc, wDesc, dyDesc}.find({dx, w, dy}, room, count, results);
}

cudnnStatus_t cudnnGetConvolutionBackwardFilterAlgorithmMaxCount(cudnnHandle_t handle, int* count) {
  return tellAlgorithmCount(handle, Pass::BackwardFilter, count);
}

cudnnStatus_t cudnnGetConvolutionBackwardFilterWorkspaceSize(cudnnHandle_t handle, cudnnTensorDescriptor_t xDesc,
                                                             cudnnTensorDescriptor_t dyDesc,
                                                             cudnnConvolutionDescriptor_t desc,
                                                             cudnnFilterDescriptor_t dwDesc,
                                                             cudnnConvolutionBwdFilterAlgo_t algo, size_t* bytes) {
  return Query{handle, Pass::BackwardFilter, desc, xDesc, dwDesc, dyDesc}.tellWorkspace(algo, bytes);
}

cudnnStatus_t cudnnGetConvolutionBackwardFilterAlgorithm(cudnnHandle_t handle, cudnnTensorDescriptor_t xDesc,
                                                         cudnnTensorDescriptor_t dyDesc,
                                                         cudnnConvolutionDescriptor_t desc,
                                                         cudnnFilterDescriptor_t dwDesc,
                                                         coclConvolutionBwdFilterPreference_t preference, size_t limit,
                                                         cudnnConvolutionBwdFilterAlgo_t* algo) {
  return Query{handle, Pass::BackwardFilter, desc, xDesc, dwDesc, dyDesc}.choose(preference, limit, algo);
}

cudnnStatus_t cudnnGetConvolutionBackwardFilterAlgorithm_v7(cudnnHandle_t handle, cudnnTensorDescriptor_t xDesc,
                                                            cudnnTensorDescriptor_t dyDesc,
                                                            cudnnConvolutionDescriptor_t desc,
                                                            cudnnFilterDescriptor_t dwDesc, int room, int* count,
                                                            cudnnConvolutionBwdFilterAlgoPerf_t* results) {
  return Query{handle, Pass::BackwardFilter, desc, xDesc, dwDesc, dyDesc}.suggest(room, count, results);
}

cudnnStatus_t cudnnFindConvolutionBackwardFilterAlgorithm(cudnnHandle_t handle, cudnnTensorDescriptor_t xDesc,
                                                          cudnnTensorDescriptor_t dyDesc,
                                                          cudnnConvolutionDescriptor_t desc,
                                                          cudnnFilterDescriptor_t dwDesc, int room, int* count,
                                                          cudnnConvolutionBwdFilterAlgoPerf_t* results) {
  return Query{handle, Pass::BackwardFilter, desc, xDesc, dwDesc, dyDesc}.find(room, count, results);
}

cudnnStatus_t cudnnFindConvolutionBackwardFilterAlgorithmEx(cudnnHandle_t handle, cudnnTensorDescriptor_t xDesc,
                                                            const void* x, cudnnTensorDescriptor_t dyDesc,
                                                            const void* dy, cudnnConvolutionDescriptor_t desc,
                                                            cudnnFilterDescriptor_t dwDesc, void* dw, int room,
                                                            int* count, cudnnConvolutionBwdFilterAlgoPerf_t* results,
                                                            void* /*workspace*/, size_t /*workspaceBytes*/) {
  return Query{handle, Pass::BackwardFilter, desc, xDesc, dwDesc, dyDesc}.find({x, dw, dy}, room, count, results);
}
