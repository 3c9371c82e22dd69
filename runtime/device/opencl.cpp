#include "runtime/device/opencl.h"

#include "runtime/support/error.h"

namespace cocl::runtime::cl {

std::string statusName(cl_int status) {
#define NAME(code) \
  case code: return #code
  switch (status) {
    NAME(CL_DEVICE_NOT_FOUND);
    NAME(CL_DEVICE_NOT_AVAILABLE);
    NAME(CL_COMPILER_NOT_AVAILABLE);
    NAME(CL_MEM_OBJECT_ALLOCATION_FAILURE);
    NAME(CL_OUT_OF_RESOURCES);
    NAME(CL_OUT_OF_HOST_MEMORY);
    NAME(CL_PROFILING_INFO_NOT_AVAILABLE);
    NAME(CL_MEM_COPY_OVERLAP);
    NAME(CL_BUILD_PROGRAM_FAILURE);
    NAME(CL_MAP_FAILURE);
    NAME(CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST);
    NAME(CL_INVALID_VALUE);
    NAME(CL_INVALID_PLATFORM);
    NAME(CL_INVALID_DEVICE);
    NAME(CL_INVALID_CONTEXT);
    NAME(CL_INVALID_COMMAND_QUEUE);
    NAME(CL_INVALID_HOST_PTR);
    NAME(CL_INVALID_MEM_OBJECT);
    NAME(CL_INVALID_BINARY);
    NAME(CL_INVALID_BUILD_OPTIONS);
    NAME(CL_INVALID_PROGRAM);
    NAME(CL_INVALID_PROGRAM_EXECUTABLE);
    NAME(CL_INVALID_KERNEL_NAME);
    NAME(CL_INVALID_KERNEL);
    NAME(CL_INVALID_ARG_INDEX);
    NAME(CL_INVALID_ARG_VALUE);
    NAME(CL_INVALID_ARG_SIZE);
    NAME(CL_INVALID_KERNEL_ARGS);
    NAME(CL_INVALID_WORK_GROUP_SIZE);
    NAME(CL_INVALID_WORK_ITEM_SIZE);
    NAME(CL_INVALID_EVENT_WAIT_LIST);
    NAME(CL_INVALID_EVENT);
    NAME(CL_INVALID_OPERATION);
    NAME(CL_INVALID_BUFFER_SIZE);
    NAME(CL_INVALID_GLOBAL_WORK_SIZE);
    default: return text("OpenCL status ", status);
  }
#undef NAME
}

void failCall(cl_int status, const char* call) {
  constexpr cl_int kNvidiaBadAccess = -9999;
  const std::string what = text(call, " failed with ", statusName(status));
  switch (status) {
    case CL_MEM_OBJECT_ALLOCATION_FAILURE:
    case CL_OUT_OF_HOST_MEMORY:
    case CL_INVALID_BUFFER_SIZE: fail(cudaErrorMemoryAllocation, what);
    // Drivers return these from a later call after a kernel has crashed.
    case kNvidiaBadAccess:
    case CL_OUT_OF_RESOURCES:
    case CL_INVALID_COMMAND_QUEUE:
    case CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST:
      fail(cudaErrorIllegalAddress, what +
                                        ", which usually means that a kernel used a bad address, or that the system "
                                        "stopped it for running too long");
    default: fail(cudaErrorUnknown, what);
  }
}

// If a kernel did crash, the next wait reports that.
void checkCreation(cl_int status, const char* call) {
  if (status == CL_OUT_OF_RESOURCES) fail(cudaErrorMemoryAllocation, text(call, " failed with ", statusName(status)));
  check(status, call);
}

// A queue that can still finish its work has not seen a crash.
void checkEnqueue(cl_int status, const char* call, cl_command_queue queue) {
  const bool lacksMemory = status == CL_OUT_OF_RESOURCES &&
                           clEnqueueMarkerWithWaitList(queue, 0, nullptr, nullptr) == CL_SUCCESS &&
                           clFinish(queue) == CL_SUCCESS;
  lacksMemory ? checkCreation(status, call) : check(status, call);
}

Event marker(cl_command_queue queue) {
  Event event;
  CL_CALL(clEnqueueMarkerWithWaitList, queue, 0, nullptr, event.receiver());
  CL_CALL(clFlush, queue);
  return event;
}

bool isComplete(const Event& event) {
  cl_int state = CL_COMPLETE;
  CL_CALL(clGetEventInfo, event.get(), CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof state, &state, nullptr);
  if (state < 0) failCall(state, "queued work");
  return state == CL_COMPLETE;
}

void wait(const Event& event) {
  cl_event awaited = event.get();
  CL_CALL(clWaitForEvents, 1, &awaited);
}

uint64_t nanosecondsAt(const Event& event, cl_profiling_info moment) {
  cl_ulong time = 0;
  CL_CALL(clGetEventProfilingInfo, event.get(), moment, sizeof time, &time, nullptr);
  return time;
}

uint64_t nanosecondsTaken(cl_event event) {
  return info<cl_ulong>(clGetEventProfilingInfo, event, CL_PROFILING_COMMAND_END) -
         info<cl_ulong>(clGetEventProfilingInfo, event, CL_PROFILING_COMMAND_START);
}

}  // namespace cocl::runtime::cl
