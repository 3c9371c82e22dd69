#include "runtime/libraries/dnn/handle.h"

using namespace cocl::dnn;

cudnnStatus_t cudnnCreate(cudnnHandle_t* handle) {
  return guarded([&] {
    at(handle) = nullptr;
    if (guarded(cocl::library::currentDevice) != CUDNN_STATUS_SUCCESS) fail(CUDNN_STATUS_NOT_INITIALIZED);
    *handle = new Handle;
  });
}

cudnnStatus_t cudnnDestroy(cudnnHandle_t handle) {
  if (handle == nullptr) return CUDNN_STATUS_SUCCESS;
  cocl::library::releaseScratch();
  return destroy(handle);
}

cudnnStatus_t cudnnSetStream(cudnnHandle_t handle, cudaStream_t stream) {
  return guarded([&] { at(handle).stream = stream; });
}

cudnnStatus_t cudnnGetStream(cudnnHandle_t handle, cudaStream_t* stream) {
  return guarded([&] { at(stream) = at(handle).stream; });
}

size_t cudnnGetVersion() { return CUDNN_VERSION; }
size_t cudnnGetCudartVersion() { return CUDART_VERSION; }
size_t cudnnGetMaxDeviceVersion() { return CUDNN_MAX_DEVICE_VERSION; }

// NVIDIA's six libraries are one file here, so their versions cannot differ.
cudnnStatus_t cudnnOpsInferVersionCheck() { return CUDNN_STATUS_SUCCESS; }
cudnnStatus_t cudnnOpsTrainVersionCheck() { return CUDNN_STATUS_SUCCESS; }
cudnnStatus_t cudnnCnnInferVersionCheck() { return CUDNN_STATUS_SUCCESS; }
cudnnStatus_t cudnnCnnTrainVersionCheck() { return CUDNN_STATUS_SUCCESS; }
cudnnStatus_t cudnnAdvInferVersionCheck() { return CUDNN_STATUS_SUCCESS; }
cudnnStatus_t cudnnAdvTrainVersionCheck() { return CUDNN_STATUS_SUCCESS; }

cudnnStatus_t cudnnGetProperty(libraryPropertyType type, int* value) {
  constexpr int kVersion[] = {CUDNN_MAJOR, CUDNN_MINOR, CUDNN_PATCHLEVEL};
  if (static_cast<unsigned>(type) > PATCH_LEVEL) return CUDNN_STATUS_INVALID_VALUE;
  return guarded([&] { at(value) = kVersion[type]; });
}

// It asks whether NVIDIA's persistent batch normalisation overflowed. That here cannot, since it sums deviations.
cudnnStatus_t cudnnQueryRuntimeError(cudnnHandle_t handle, cudnnStatus_t* status, cudnnErrQueryMode_t mode,
                                     cudnnRuntimeTag_t* /*tag*/) {
  return guarded([&] {
    require(handle != nullptr);
    if (upTo(mode, CUDNN_ERRQUERY_BLOCKING) == CUDNN_ERRQUERY_BLOCKING) check(cudaStreamSynchronize(handle->stream));
    at(status) = CUDNN_STATUS_SUCCESS;
  });
}
