// The driver API: streams and events.
#include "runtime/api/common_calls.h"
#include "runtime/api/driver/entry.h"
#include "runtime/api/handles.h"
#include "runtime/stream/memory_operations.h"

using namespace cocl::runtime;

namespace {

void submit(CUstream stream, const CUstreamBatchMemOpParams& operation) {
  streamOf(stream)->submit(makeMemoryOperations({&operation, 1}));
}

}  // namespace

CUresult cuStreamCreate(CUstream* stream, unsigned flags) {
  return driverCall([&] { createStream(stream, flags, 0); });
}

CUresult cuStreamCreateWithPriority(CUstream* stream, unsigned flags, int priority) {
  return driverCall([&] { createStream(stream, flags, priority); });
}

CUresult cuStreamDestroy(CUstream doomed) {
  return driverCall([&] { destroyStream(doomed); }, Needs::Initialization, AtExit::Succeed);
}

CUresult cuStreamGetFlags(CUstream stream, unsigned* flags) {
  return driverCall([&] { at(flags) = streamOf(stream)->flags(); });
}

CUresult cuStreamGetPriority(CUstream stream, int* priority) {
  return driverCall([&] { at(priority) = streamOf(stream)->priority(); });
}

CUresult cuStreamGetCtx(CUstream stream, CUcontext* context) {
  return driverCall([&] { at(context) = handleOf(&streamOf(stream)->context); }, Needs::Initialization);
}

CUresult cuStreamGetCtx_v2(CUstream stream, CUcontext* context, CUgreenCtx* green) {
  setIfWanted(green, nullptr);
  return cuStreamGetCtx(stream, context);
}

CUresult cuStreamGetGreenCtx(CUstream stream, CUgreenCtx* context) {
  return driverCall([&] {
    streamOf(stream);
    at(context) = nullptr;
  });
}

CUresult cuStreamGetCaptureInfo_v1(CUstream stream, CUstreamCaptureStatus* status, cuuint64_t* id) {
  return cuStreamGetCaptureInfo(stream, status, id, nullptr, nullptr, nullptr);
}

CUresult cuStreamSynchronize(CUstream stream) {
  return driverCall([&] { streamOf(stream)->synchronize(); }, Needs::Initialization, AtExit::Succeed);
}

CUresult cuStreamQuery(CUstream stream) {
  return driverCall([&] { return readiness(streamOf(stream)->query()); }, Needs::Initialization);
}

CUresult cuStreamWaitEvent(CUstream stream, CUevent event, unsigned flags) {
  return driverCall([&] { eventHandles().get(event)->delay(*streamOf(stream), flags); }, Needs::Initialization);
}

CUresult cuStreamAddCallback(CUstream stream, CUstreamCallback callback, void* userData, unsigned flags) {
  return driverCall([&] { addCallback(stream, callback, userData, flags); }, Needs::Initialization);
}

CUresult cuLaunchHostFunc(CUstream stream, CUhostFn function, void* userData) {
  return driverCall([&] { streamOf(stream)->submit(makeHostCall(function, userData)); }, Needs::Initialization);
}

CUresult cuStreamWaitValue32(CUstream stream, CUdeviceptr pointer, cuuint32_t value, unsigned flags) {
  return driverCall(
      [&] { submit(stream, {.waitValue = {CU_STREAM_MEM_OP_WAIT_VALUE_32, pointer, {.value = value}, flags, 0}}); });
}

CUresult cuStreamWaitValue64(CUstream stream, CUdeviceptr pointer, cuuint64_t value, unsigned flags) {
  return driverCall(
      [&] { submit(stream, {.waitValue = {CU_STREAM_MEM_OP_WAIT_VALUE_64, pointer, {.value64 = value}, flags, 0}}); });
}

CUresult cuStreamWriteValue32(CUstream stream, CUdeviceptr pointer, cuuint32_t value, unsigned flags) {
  return driverCall(
      [&] { submit(stream, {.writeValue = {CU_STREAM_MEM_OP_WRITE_VALUE_32, pointer, {.value = value}, flags, 0}}); });
}

CUresult cuStreamWriteValue64(CUstream stream, CUdeviceptr pointer, cuuint64_t value, unsigned flags) {
  return driverCall([&] {
    submit(stream, {.writeValue = {CU_STREAM_MEM_OP_WRITE_VALUE_64, pointer, {.value64 = value}, flags, 0}});
  });
}

CUresult cuStreamBatchMemOp(CUstream stream, unsigned count, CUstreamBatchMemOpParams* operations, unsigned flags) {
  return driverCall([&] {
    require(flags == 0);
    streamOf(stream)->submit(makeMemoryOperations(spanOf(operations, count)));
  });
}

CUresult cuEventCreate(CUevent* event, unsigned flags) {
  return driverCall([&] { createEvent(event, flags); });
}

CUresult cuEventDestroy(CUevent event) {
  return driverCall([&] { eventHandles().remove(event); }, Needs::Initialization, AtExit::Succeed);
}

CUresult cuEventRecord(CUevent event, CUstream stream) {
  return driverCall([&] { eventHandles().get(event)->record(*streamOf(stream), cudaEventRecordDefault); },
                    Needs::Initialization);
}

CUresult cuEventQuery(CUevent event) {
  return driverCall([&] { return readiness(eventHandles().get(event)->query()); }, Needs::Initialization);
}

CUresult cuEventSynchronize(CUevent event) {
  return driverCall([&] { eventHandles().get(event)->synchronize(); }, Needs::Initialization, AtExit::Succeed);
}
