// The runtime API: errors, versions and devices.
#include <cuda_profiler_api.h>

#include <cstdio>
#include <cstring>

#include "runtime/api/common_calls.h"
#include "runtime/api/entry.h"
#include "runtime/api/error_names.h"
#include "runtime/api/handles.h"
#include "runtime/api/thread_state.h"
#include "runtime/device/attributes.h"
#include "runtime/graph/capture.h"

using namespace cocl::runtime;

cudaError_t cudaPeekAtLastError() {
  const ThreadState& thread = thisThread();
  const cudaError_t sticky = thread.top() != nullptr ? thread.top()->stickyError() : cudaSuccess;
  if (thread.top() != nullptr && isAboutSize(thread.lastError)) thread.top()->forgetFailedLaunch(thread.lastError);
  return sticky != cudaSuccess ? sticky : thread.lastError;
}

cudaError_t cudaGetLastError() {
  const cudaError_t error = cudaPeekAtLastError();
  thisThread().lastError = cudaSuccess;
  return error;
}

const char* cudaGetErrorName(cudaError_t error) {
  const char* name = runtimeErrorName(error);
  return name != nullptr ? name : errorText(-1);
}

const char* cudaGetErrorString(cudaError_t error) { return errorText(error); }

cudaError_t cudaRuntimeGetVersion(int* version) {
  return runtimeCall([&] { at(version) = CUDART_VERSION; });
}

cudaError_t cudaDriverGetVersion(int* version) { return cudaRuntimeGetVersion(version); }

cudaError_t cudaProfilerStart() { return cudaSuccess; }

cudaError_t cudaProfilerStop() { return cudaSuccess; }

cudaError_t cudaGetDeviceCount(int* count) {
  return runtimeCall([&] {
    at(count) = 0;
    *count = static_cast<int>(devices().size());
  });
}

cudaError_t cudaGetDevice(int* device) {
  return runtimeCall(
      [&] { at(device) = (thisThread().top() != nullptr ? thisThread().top()->device : deviceAt(0)).ordinal(); });
}

cudaError_t cudaSetDevice(int device) {
  return runtimeCall([&] { thisThread().replaceTop(primaryContext(deviceAt(device))); }, AtExit::Succeed);
}

// A device of cocl's is never busy, so the first of the list is always the one to use.
cudaError_t cudaSetValidDevices(int* devices, int count) {
  return runtimeCall([&] {
    require(count >= 0);
    for (const int device : spanOf(devices, count)) deviceAt(device);
    if (count > 0 && thisThread().top() == nullptr) thisThread().push(primaryContext(deviceAt(devices[0])));
  });
}

cudaError_t cudaInitDevice(int device, unsigned deviceFlags, unsigned flags) {
  return runtimeCall([&] {
    Context& context = primaryContext(deviceAt(device));
    if ((flags & cudaInitDeviceFlagsAreValid) != 0) context.setFlags(deviceFlags);
    context.device.context();
  });
}

cudaError_t cudaChooseDevice(int* device, const cudaDeviceProp* wanted) {
  return runtimeCall([&] {
    at(device) = 0;
    for (const auto& candidate : devices()) {
      if (candidate->capabilities().globalBytes < at(wanted).totalGlobalMem) continue;
      *device = candidate->ordinal();
      return;
    }
  });
}

cudaError_t cudaGetDeviceProperties(cudaDeviceProp* properties, int device) {
  return runtimeCall([&] { at(properties) = propertiesOf(deviceAt(device)); });
}

cudaError_t cudaDeviceGetAttribute(int* value, cudaDeviceAttr attribute, int device) {
  return runtimeCall([&] { at(value) = attributeOf(deviceAt(device), attribute); });
}

cudaError_t cudaDeviceGetPCIBusId(char* busId, int length, int device) {
  return runtimeCall([&] { copyText(busIdOf(deviceAt(device)), busId, length); });
}

cudaError_t cudaDeviceGetByPCIBusId(int* device, const char* busId) {
  return runtimeCall([&] { at(device) = deviceWithBusId(busId).ordinal(); });
}

cudaError_t cudaSetDeviceFlags(unsigned flags) {
  return runtimeCall([&] { boundContext().setFlags(flags); });
}

cudaError_t cudaGetDeviceFlags(unsigned* flags) {
  return runtimeCall([&] { at(flags) = boundContext().flags | cudaDeviceMapHost; });
}

cudaError_t cudaDeviceSynchronize() {
  return runtimeCall([&] { synchronizeDevice(currentContext()); }, AtExit::Succeed);
}

cudaError_t cudaDeviceReset() {
  return runtimeCall(
      [&] {
        resetContext(primaryContext(boundContext().device));
        thisThread().lastError = cudaSuccess;
      },
      AtExit::Succeed);
}

cudaError_t cudaDeviceSetLimit(cudaLimit limit, size_t value) {
  return runtimeCall([&] { currentContext().setLimit(limit, value); });
}

cudaError_t cudaDeviceGetLimit(size_t* value, cudaLimit limit) {
  return runtimeCall([&] { at(value) = currentContext().limit(limit); });
}

cudaError_t cudaDeviceSetCacheConfig(cudaFuncCache config) {
  return runtimeCall([&] { currentContext().cacheConfig = checkedCacheConfig(config); });
}

cudaError_t cudaDeviceGetCacheConfig(cudaFuncCache* config) {
  return runtimeCall([&] { at(config) = currentContext().cacheConfig; });
}

cudaError_t cudaDeviceSetSharedMemConfig(cudaSharedMemConfig config) {
  return runtimeCall([&] { require(config <= cudaSharedMemBankSizeEightByte); });
}

cudaError_t cudaDeviceGetSharedMemConfig(cudaSharedMemConfig* config) {
  return runtimeCall([&] { at(config) = cudaSharedMemBankSizeFourByte; });
}

cudaError_t cudaDeviceGetStreamPriorityRange(int* least, int* greatest) {
  return runtimeCall([&] {
    boundContext();
    setIfWanted(least, 0);
    setIfWanted(greatest, kGreatestStreamPriority);
  });
}

cudaError_t cudaCtxResetPersistingL2Cache() {
  return runtimeCall([&] { currentContext(); });
}

cudaError_t cudaDeviceCanAccessPeer(int* can, int device, int peer) {
  return runtimeCall([&] { at(can) = canAccessPeer(deviceAt(device), deviceAt(peer)); });
}

cudaError_t cudaDeviceEnablePeerAccess(int peer, unsigned flags) {
  return runtimeCall([&] { currentContext().enablePeer(deviceAt(peer), flags); });
}

cudaError_t cudaDeviceDisablePeerAccess(int peer) {
  return runtimeCall([&] { currentContext().disablePeer(deviceAt(peer)); });
}

cudaError_t cudaDeviceGetP2PAttribute(int* value, cudaDeviceP2PAttr attribute, int device, int peer) {
  return runtimeCall([&] {
    require(device != peer, cudaErrorInvalidDevice);
    require(attribute >= cudaDevP2PAttrPerformanceRank && attribute <= cudaDevP2PAttrCudaArrayAccessSupported);
    at(value) = canAccessPeer(deviceAt(device), deviceAt(peer)) && attribute != cudaDevP2PAttrPerformanceRank;
  });
}

cudaError_t cudaThreadSynchronize() { return cudaDeviceSynchronize(); }
cudaError_t cudaThreadExit() { return cudaDeviceReset(); }
cudaError_t cudaThreadSetLimit(cudaLimit limit, size_t value) { return cudaDeviceSetLimit(limit, value); }
cudaError_t cudaThreadGetLimit(size_t* value, cudaLimit limit) { return cudaDeviceGetLimit(value, limit); }
cudaError_t cudaThreadSetCacheConfig(cudaFuncCache config) { return cudaDeviceSetCacheConfig(config); }
cudaError_t cudaThreadGetCacheConfig(cudaFuncCache* config) { return cudaDeviceGetCacheConfig(config); }

// Every device has `double`, so there is nothing to convert.
cudaError_t cudaSetDoubleForDevice(double* /*value*/) { return cudaSuccess; }
cudaError_t cudaSetDoubleForHost(double* /*value*/) { return cudaSuccess; }
