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

Context& contextOrCurrent(CUcontext context) {
  return contextAt(context != nullptr ? context : handleOf(thisThread().top()));
}

void destroy(Context& context) {
  require(!context.primary, cudaErrorDeviceUninitialized);
  resetContext(context);
  context.destroyed = true;
  if (thisThread().top() == &context) --thisThread().depth;
}

void recordAfterAllStreams(Context& context, Event& event) {
  std::vector<Mark> ends;
  for (const auto& stream : context.streams()) {
    refuseWhileCapturing(*stream);
    ends.push_back(stream->mark());
  }
  const auto last = context.createStream(cudaStreamNonBlocking, 0);
  for (const Mark& end : ends) last->await(end);
  event.record(*last, cudaEventRecordDefault);
  context.retire(last);
}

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

CUresult cuDeviceGetUuid_v2(CUuuid* uuid, CUdevice device) { return cuDeviceGetUuid(uuid, device); }

CUresult cuDeviceGetProperties(CUdevprop* properties, CUdevice device) {
  return driverCall(
      [&] {
        const cudaDeviceProp all = propertiesOf(deviceAt(device));
        at(properties) = {all.maxThreadsPerBlock,
                          {all.maxThreadsDim[0], all.maxThreadsDim[1], all.maxThreadsDim[2]},
                          {all.maxGridSize[0], all.maxGridSize[1], all.maxGridSize[2]},
                          static_cast<int>(all.sharedMemPerBlock),
                          static_cast<int>(all.totalConstMem),
                          all.warpSize,
                          static_cast<int>(all.memPitch),
                          all.regsPerBlock,
                          all.clockRate,
                          static_cast<int>(all.textureAlignment)};
      },
      Needs::Initialization);
}

CUresult cuDeviceGetExecAffinitySupport(int* value, CUexecAffinityType /*type*/, CUdevice device) {
  return driverCall(
      [&] {
        deviceAt(device);
        at(value) = 0;
      },
      Needs::Initialization);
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

CUresult cuCtxCreate_v3(CUcontext* context, CUexecAffinityParam* affinities, int count, unsigned flags,
                        CUdevice device) {
  CUctxCreateParams parameters{affinities, count, nullptr};
  return cuCtxCreate_v4(context, &parameters, flags, device);
}

CUresult cuCtxCreate_v4(CUcontext* context, CUctxCreateParams* parameters, unsigned flags, CUdevice device) {
  return driverCall(
      [&] {
        if (parameters != nullptr && (parameters->numExecAffinityParams != 0 || parameters->cigParams != nullptr)) {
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
        destroy(contextAt(context));
      },
      Needs::Initialization, AtExit::Succeed);
}

CUresult cuCtxAttach(CUcontext* context, unsigned flags) {
  return driverCall([&] {
    require(flags == 0);
    at(context) = handleOf(&boundContext());
    ++boundContext().attachments;
  });
}

CUresult cuCtxDetach(CUcontext context) {
  return driverCall(
      [&] {
        Context& detached = contextAt(context);
        if (detached.attachments > 0) {
          --detached.attachments;
        } else {
          destroy(detached);
        }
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

CUresult cuCtxSetFlags(unsigned flags) {
  return driverCall([&] { boundContext().setFlags(flags); });
}

CUresult cuCtxGetId(CUcontext context, unsigned long long* id) {
  return driverCall([&] { at(id) = contextOrCurrent(context).id; }, Needs::Initialization);
}

CUresult cuCtxRecordEvent(CUcontext context, CUevent event) {
  return driverCall([&] { recordAfterAllStreams(contextAt(context), *eventHandles().get(event)); },
                    Needs::Initialization);
}

// Streams that do not exist yet must wait too, and only a wait of the host covers those.
CUresult cuCtxWaitEvent(CUcontext context, CUevent event) {
  return driverCall(
      [&] {
        contextAt(context);
        eventHandles().get(event)->synchronize();
      },
      Needs::Initialization);
}

CUresult cuCtxGetApiVersion(CUcontext context, unsigned* version) {
  return driverCall(
      [&] {
        contextOrCurrent(context);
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

CUresult cuCtxEnablePeerAccess(CUcontext peer, unsigned flags) {
  return driverCall([&] { currentContext().enablePeer(contextAt(peer).device, flags); });
}

CUresult cuCtxDisablePeerAccess(CUcontext peer) {
  return driverCall([&] { currentContext().disablePeer(contextAt(peer).device); });
}
