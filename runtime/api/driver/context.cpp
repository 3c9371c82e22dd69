// The driver API: devices and contexts.
#include "runtime/api/common_calls.h"
#include "runtime/api/driver/entry.h"
#include "runtime/api/error_names.h"
#include "runtime/api/handles.h"
#include "runtime/api/thread_state.h"
#include "runtime/device/attributes.h"

using namespace cocl::runtime;

namespace {

constexpr unsigned kContextApiVersion = 3020;

}  // namespace

CUresult cuInit(unsigned flags) {
  return driverCall(
      [&] {
        require(flags == 0);
        devices();
        driverInitialized = true;
      },
      Needs::Nothing);
}

CUresult cuDriverGetVersion(int* version) {
  return driverCall([&] { at(version) = CUDA_VERSION; }, Needs::Nothing);
}

CUresult cuGetErrorName(CUresult error, const char** name) {
  return driverCall(
      [&] {
        at(name) = driverErrorName(error);
        require(*name != nullptr);
      },
      Needs::Nothing);
}

CUresult cuGetErrorString(CUresult error, const char** words) {
  return driverCall(
      [&] {
        at(words) = driverErrorName(error) != nullptr ? errorText(error) : nullptr;
        require(*words != nullptr);
      },
      Needs::Nothing);
}

CUresult cuDeviceGetCount(int* count) {
  return driverCall([&] { at(count) = static_cast<int>(devices().size()); }, Needs::Initialization);
}

CUresult cuDeviceGet(CUdevice* device, int ordinal) {
  return driverCall([&] { at(device) = deviceAt(ordinal).ordinal(); }, Needs::Initialization);
}

CUresult cuDeviceGetName(char* name, int length, CUdevice device) {
  return driverCall([&] { copyText(deviceAt(device).capabilities().name, name, length); }, Needs::Initialization);
}

CUresult cuDeviceGetUuid(CUuuid* uuid, CUdevice device) {
  return driverCall([&] { at(uuid) = uuidOf(deviceAt(device)); }, Needs::Initialization);
}

CUresult cuDeviceTotalMem(size_t* bytes, CUdevice device) {
  return driverCall([&] { at(bytes) = deviceAt(device).capabilities().globalBytes; }, Needs::Initialization);
}

CUresult cuDeviceGetAttribute(int* value, CUdevice_attribute attribute, CUdevice device) {
  return driverCall([&] { at(value) = attributeOf(deviceAt(device), static_cast<cudaDeviceAttr>(attribute)); },
                    Needs::Initialization);
}

CUresult cuDeviceComputeCapability(int* major, int* minor, CUdevice device) {
  return driverCall(
      [&] {
        at(major) = attributeOf(deviceAt(device), cudaDevAttrComputeCapabilityMajor);
        at(minor) = attributeOf(deviceAt(device), cudaDevAttrComputeCapabilityMinor);
      },
      Needs::Initialization);
}

CUresult cuDeviceGetPCIBusId(char* busId, int length, CUdevice device) {
  return driverCall([&] { copyText(busIdOf(deviceAt(device)), busId, length); }, Needs::Initialization);
}

CUresult cuDeviceGetByPCIBusId(CUdevice* device, const char* busId) {
  return driverCall([&] { at(device) = deviceWithBusId(busId).ordinal(); }, Needs::Initialization);
}

CUresult cuDeviceCanAccessPeer(int* can, CUdevice device, CUdevice peer) {
  return driverCall([&] { at(can) = canAccessPeer(deviceAt(device), deviceAt(peer)); }, Needs::Initialization);
}

CUresult cuDevicePrimaryCtxRetain(CUcontext* context, CUdevice device) {
  return driverCall(
      [&] {
        Context& primary = primaryContext(deviceAt(device));
        at(context) = handleOf(&primary);
        ++primary.retains;
      },
      Needs::Initialization);
}

CUresult cuDevicePrimaryCtxRelease(CUdevice device) {
  return driverCall(
      [&] {
        Context& primary = primaryContext(deviceAt(device));
        require(primary.retains > 0, cudaErrorDeviceUninitialized);
        if (--primary.retains == 0 && !primary.heldByRuntime) resetContext(primary);
      },
      Needs::Initialization, AtExit::Succeed);
}

CUresult cuDevicePrimaryCtxReset(CUdevice device) {
  return driverCall([&] { resetContext(primaryContext(deviceAt(device))); }, Needs::Initialization, AtExit::Succeed);
}

CUresult cuDevicePrimaryCtxSetFlags(CUdevice device, unsigned flags) {
  return driverCall([&] { primaryContext(deviceAt(device)).setFlags(flags); }, Needs::Initialization);
}

CUresult cuDevicePrimaryCtxGetState(CUdevice device, unsigned* flags, int* active) {
  return driverCall(
      [&] {
        const Context& primary = primaryContext(deviceAt(device));
        at(flags) = primary.flags;
        at(active) = primary.active || primary.retains > 0;
      },
      Needs::Initialization);
}

CUresult cuCtxCreate(CUcontext* context, unsigned flags, CUdevice device) {
  return driverCall(
      [&] {
        require(context != nullptr);
        thisThread().push(createContext(deviceAt(device), flags));
        *context = handleOf(thisThread().top());
      },
      Needs::Initialization);
}

CUresult cuCtxCreate_v4(CUcontext* context, CUctxCreateParams* parameters, unsigned flags, CUdevice device) {
  return driverCall(
      [&] {
        if (parameters != nullptr && (parameters->execAffinityParams != nullptr || parameters->cigParams != nullptr)) {
          unsupported("a context with execution affinity or graphics");
        }
        return static_cast<cudaError_t>(cuCtxCreate(context, flags, device));
      },
      Needs::Initialization);
}

CUresult cuCtxDestroy(CUcontext context) {
  return driverCall(
      [&] {
        require(context != nullptr);
        Context& doomed = contextAt(context);
        require(!doomed.primary, cudaErrorDeviceUninitialized);
        resetContext(doomed);
        doomed.destroyed = true;
        if (thisThread().top() == &doomed) --thisThread().depth;
      },
      Needs::Initialization, AtExit::Succeed);
}

CUresult cuCtxPushCurrent(CUcontext context) {
  return driverCall(
      [&] {
        require(context != nullptr);
        thisThread().push(contextAt(context));
      },
      Needs::Initialization, AtExit::Succeed);
}

CUresult cuCtxPopCurrent(CUcontext* context) {
  return driverCall(
      [&] {
        require(thisThread().depth > 0, cudaErrorDeviceUninitialized);
        setIfWanted(context, handleOf(thisThread().top()));
        --thisThread().depth;
      },
      Needs::Initialization, AtExit::Succeed);
}

CUresult cuCtxSetCurrent(CUcontext context) {
  return driverCall(
      [&] {
        if (context != nullptr) {
          thisThread().replaceTop(contextAt(context));
        } else if (thisThread().depth > 0) {
          --thisThread().depth;
        }
      },
      Needs::Initialization, AtExit::Succeed);
}

CUresult cuCtxGetCurrent(CUcontext* context) {
  return driverCall([&] { at(context) = handleOf(thisThread().top()); }, Needs::Initialization);
}

CUresult cuCtxGetDevice(CUdevice* device) {
  return driverCall([&] { at(device) = boundContext().device.ordinal(); });
}

CUresult cuCtxGetFlags(unsigned* flags) {
  return driverCall([&] { at(flags) = boundContext().flags; });
}

CUresult cuCtxGetApiVersion(CUcontext context, unsigned* version) {
  return driverCall(
      [&] {
        contextAt(context != nullptr ? context : handleOf(thisThread().top()));
        at(version) = kContextApiVersion;
      },
      Needs::Initialization);
}

CUresult cuCtxSynchronize() {
  return driverCall([&] { synchronizeDevice(currentContext()); }, Needs::Context, AtExit::Succeed);
}

CUresult cuCtxSetLimit(CUlimit limit, size_t value) {
  return driverCall([&] { currentContext().setLimit(static_cast<cudaLimit>(limit), value); });
}

CUresult cuCtxGetLimit(size_t* value, CUlimit limit) {
  return driverCall([&] { at(value) = currentContext().limit(static_cast<cudaLimit>(limit)); });
}

CUresult cuCtxSetCacheConfig(CUfunc_cache config) {
  return driverCall([&] { currentContext().cacheConfig = checkedCacheConfig(config); });
}

CUresult cuCtxGetCacheConfig(CUfunc_cache* config) {
  return driverCall([&] { at(config) = static_cast<CUfunc_cache>(currentContext().cacheConfig.load()); });
}

CUresult cuCtxGetStreamPriorityRange(int* least, int* greatest) {
  return driverCall([&] { return cudaDeviceGetStreamPriorityRange(least, greatest); });
}

CUresult cuCtxEnablePeerAccess(CUcontext peer, unsigned flags) {
  return driverCall([&] { currentContext().enablePeer(contextAt(peer).device, flags); });
}

CUresult cuCtxDisablePeerAccess(CUcontext peer) {
  return driverCall([&] { currentContext().disablePeer(contextAt(peer).device); });
}
