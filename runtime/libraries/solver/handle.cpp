// Handles, and what the library says of itself.
#include "runtime/libraries/common/device.h"
#include "runtime/libraries/solver/objects.h"
#include "runtime/libraries/solver/status.h"

using namespace cocl::solver;

namespace {

template <class Handle>
cusolverStatus_t create(Handle** handle) {
  if (guarded(cocl::library::currentDevice) != CUSOLVER_STATUS_SUCCESS) return CUSOLVER_STATUS_NOT_INITIALIZED;
  return guarded([&] {
    require(handle != nullptr);
    *handle = new Handle;
  });
}

cusolverStatus_t destroy(auto* handle) {
  if (handle == nullptr) return CUSOLVER_STATUS_NOT_INITIALIZED;
  delete handle;
  cocl::library::releaseScratch();
  return CUSOLVER_STATUS_SUCCESS;
}

}  // namespace

cusolverStatus_t cusolverGetVersion(int* version) {
  return guarded([&] { at(version) = CUSOLVER_VERSION; });
}

cusolverStatus_t cusolverGetProperty(libraryPropertyType type, int* value) {
  return guarded([&] {
    constexpr int kParts[] = {CUSOLVER_VER_MAJOR, CUSOLVER_VER_MINOR, CUSOLVER_VER_PATCH};
    require(static_cast<unsigned>(type) <= PATCH_LEVEL);
    at(value) = kParts[type];
  });
}

cusolverStatus_t cusolverDnCreate(cusolverDnHandle_t* handle) { return create(handle); }
cusolverStatus_t cusolverSpCreate(cusolverSpHandle_t* handle) { return create(handle); }
cusolverStatus_t cusolverDnDestroy(cusolverDnHandle_t handle) { return destroy(handle); }
cusolverStatus_t cusolverSpDestroy(cusolverSpHandle_t handle) { return destroy(handle); }

cusolverStatus_t cusolverDnSetStream(cusolverDnHandle_t handle, cudaStream_t stream) {
  return guarded([&] { initialized(handle).stream = stream; });
}
cusolverStatus_t cusolverSpSetStream(cusolverSpHandle_t handle, cudaStream_t stream) {
  return guarded([&] { initialized(handle).stream = stream; });
}
cusolverStatus_t cusolverDnGetStream(cusolverDnHandle_t handle, cudaStream_t* stream) {
  return guarded([&] { at(stream) = initialized(handle).stream; });
}
cusolverStatus_t cusolverSpGetStream(cusolverSpHandle_t handle, cudaStream_t* stream) {
  return guarded([&] { at(stream) = initialized(handle).stream; });
}

// Results are deterministic in both modes.
cusolverStatus_t cusolverDnSetDeterministicMode(cusolverDnHandle_t handle, cusolverDeterministicMode_t mode) {
  return guarded([&] {
    cusolverDnContext& context = initialized(handle);
    require(mode == CUSOLVER_DETERMINISTIC_RESULTS || mode == CUSOLVER_ALLOW_NON_DETERMINISTIC_RESULTS);
    context.mode = mode;
  });
}
cusolverStatus_t cusolverDnGetDeterministicMode(cusolverDnHandle_t handle, cusolverDeterministicMode_t* mode) {
  return guarded([&] { at(mode) = initialized(handle).mode; });
}
