// Launches and transfers: their limits, which memory they can reach, and their order.
#include <algorithm>
#include <array>
#include <atomic>
#include <map>
#include <mutex>

#include "test/layer/layer.h"

namespace cocl::layer {
namespace {

using Size = std::array<size_t, 3>;

struct Given {
  std::map<cl_uint, cl_mem> buffers;  // by the argument's index
  std::map<cl_kernel_exec_info, Pieces> lists;
};

struct Commands {
  std::mutex mutex;
  std::map<cl_kernel, Given> kernels;
  std::map<cl_command_queue, Pieces> unflushedKernels;  // what the last command was given, if it is such a kernel
  std::mutex evictionMutex;
  std::atomic<size_t> flushes{0};
  std::atomic<cl_kernel> lastKernel{nullptr};
};

Commands& commands() {
  static Commands& all = *new Commands;
  return all;
}

// A new kernel may have the address of one that was released.
cl_kernel createKernel(cl_program program, const char* name, cl_int* status) {
  cl_kernel kernel = next.clCreateKernel(program, name, status);
  const std::lock_guard lock(commands().mutex);
  commands().kernels.erase(kernel);
  return kernel;
}

cl_int setKernelArg(cl_kernel kernel, cl_uint index, size_t bytes, const void* value) {
  cl_mem buffer = bytes == sizeof(cl_mem) && value != nullptr ? *static_cast<const cl_mem*>(value) : nullptr;
  const std::lock_guard lock(commands().mutex);
  commands().kernels[kernel].buffers.erase(index);
  if (isBuffer(buffer)) commands().kernels[kernel].buffers[index] = buffer;
  return next.clSetKernelArg(kernel, index, bytes, value);
}

cl_int setKernelExecInfo(cl_kernel kernel, cl_kernel_exec_info list, size_t bytes, const void* value) {
  const std::span addresses(static_cast<const void* const*>(value), bytes / sizeof(void*));
  if (!std::ranges::all_of(addresses, isAllocated)) return CL_INVALID_VALUE;
  const std::lock_guard lock(commands().mutex);
  commands().kernels[kernel].lists[list] = {addresses.begin(), addresses.end()};
  return CL_SUCCESS;
}

size_t groupLimitOf(cl_kernel kernel) {
  const auto stated = ask<Size>(next.clGetKernelWorkGroupInfo, kernel, nullptr, CL_KERNEL_COMPILE_WORK_GROUP_SIZE);
  return std::min({ask<size_t>(next.clGetKernelWorkGroupInfo, kernel, nullptr, CL_KERNEL_WORK_GROUP_SIZE),
                   std::max(role().group, stated[0] != 0 ? role().statedGroup : 0), role().kernelGroup});
}

cl_int getKernelWorkGroupInfo(cl_kernel kernel, cl_device_id device, cl_kernel_work_group_info question, size_t room,
                              void* value, size_t* written) {
  if (question != CL_KERNEL_WORK_GROUP_SIZE)
    return next.clGetKernelWorkGroupInfo(kernel, device, question, room, value, written);
  const std::array limit{groupLimitOf(kernel)};
  return answer(std::as_bytes(std::span(limit)), room, value, written);
}

cl_int getKernelSubGroupInfo(cl_kernel kernel, cl_device_id device, cl_kernel_sub_group_info question,
                             size_t inputBytes, const void* input, size_t room, void* value, size_t* written) {
  if (question != CL_KERNEL_MAX_SUB_GROUP_SIZE_FOR_NDRANGE || role().subGroupAnswer == 0)
    return next.clGetKernelSubGroupInfo(kernel, device, question, inputBytes, input, room, value, written);
  const std::array width{std::min(role().subGroupAnswer, *static_cast<const size_t*>(input))};
  return answer(std::as_bytes(std::span(width)), room, value, written);
}

cl_int statusForShape(cl_kernel kernel, std::span<const size_t> global, std::span<const size_t> local) {
  size_t items = 1;
  for (const size_t side : local) items *= side;
  if (std::ranges::max(global) > role().globalSize) return CL_INVALID_GLOBAL_WORK_SIZE;
  if (items > groupLimitOf(kernel)) return CL_INVALID_WORK_GROUP_SIZE;
  if (!local.empty() && std::ranges::max(local) > role().axis) return CL_INVALID_WORK_ITEM_SIZE;
  const auto localBytes = ask<cl_ulong>(next.clGetKernelWorkGroupInfo, kernel, nullptr, CL_KERNEL_LOCAL_MEM_SIZE);
  return items > role().silentGroup || localBytes > role().local ? CL_OUT_OF_RESOURCES : CL_SUCCESS;
}

void noteFlush(cl_command_queue queue) {
  const std::lock_guard lock(commands().mutex);
  commands().unflushedKernels.erase(queue);
}

// The runtime's own kernels, which all have this name, keep to their arguments.
bool mayReachAnyMemory(cl_kernel kernel) {
  return ask<std::array<char, 4>>(next.clGetKernelInfo, kernel, CL_KERNEL_FUNCTION_NAME).data() !=
         std::string_view("run");
}

void checkOrder(cl_command_queue queue, const Pieces& given, bool reachesAnyMemory) {
  if (!role().ordersByOverlap) return;
  const std::lock_guard lock(commands().mutex);
  const auto before = commands().unflushedKernels.extract(queue);
  if (before && std::ranges::none_of(given, [&](const void* piece) { return before.mapped().contains(piece); }))
    stop("a command shares no memory with the kernel before it, and no flush came between them");
  if (reachesAnyMemory) commands().unflushedKernels[queue] = given;
}

// Pages can be taken away only from the whole process, so one command runs at a time. The wait for earlier work comes
// before the lock, since a host function among that work may need commands of its own.
template <class Enqueue>
cl_int runAlone(cl_command_queue queue, const Pieces& given, const Enqueue& enqueue) {
  if (!role().evicts) return enqueue();
  next.clFinish(queue);
  const std::lock_guard lock(commands().evictionMutex);
  if (!given.empty()) evictAllBut(given);
  const cl_int status = enqueue();
  next.clFinish(queue);
  if (!given.empty()) restoreAll();
  return status;
}

Given givenTo(cl_kernel kernel) {
  const std::lock_guard lock(commands().mutex);
  return commands().kernels[kernel];
}

cl_int enqueueKernel(cl_command_queue queue, cl_kernel kernel, cl_uint axes, const size_t* offset, const size_t* global,
                     const size_t* local, cl_uint waits, const cl_event* awaited, cl_event* done) {
  if (const cl_int refusal = statusForShape(kernel, {global, axes}, {local, local != nullptr ? axes : 0}))
    return refusal;
  const Given given = givenTo(kernel);
  Pieces pieces{kernel};
  for (const auto& [index, buffer] : given.buffers) {
    // An argument that is left from an earlier launch may be gone.
    if (!isBuffer(buffer)) continue;
    const auto bytes = ask<size_t>(next.clGetMemObjectInfo, buffer, CL_MEM_SIZE);
    if (bytes > role().fullAtLaunch) return CL_OUT_OF_RESOURCES;
    if (bytes > role().buffer && !reachesLargeBuffers(kernel))
      stop("a kernel with short offsets was given a large buffer");
    pieces.insert(pieceOf(buffer));
  }
  for (const auto& [name, list] : given.lists) {
    if (!std::ranges::all_of(list, isAllocated)) stop("a kernel lists memory that was freed");
    pieces.insert(list.begin(), list.end());
  }
  commands().lastKernel = kernel;
  checkOrder(queue, pieces, mayReachAnyMemory(kernel));
  return runAlone(queue, pieces, [&] {
    return next.clEnqueueNDRangeKernel(queue, kernel, axes, offset, global, local, waits, awaited, done);
  });
}

template <class Enqueue>
cl_int transfer(cl_command_queue queue, const Pieces& pieces, size_t bytes, const Enqueue& enqueue) {
  if (bytes > role().fullAtTransfer) return CL_OUT_OF_RESOURCES;
  checkOrder(queue, pieces, false);
  return runAlone(queue, {}, enqueue);
}

cl_int enqueueRead(cl_command_queue queue, cl_mem buffer, cl_bool blocks, size_t offset, size_t bytes, void* to,
                   cl_uint waits, const cl_event* awaited, cl_event* done) {
  return transfer(queue, {pieceOf(buffer)}, bytes, [&] {
    return next.clEnqueueReadBuffer(queue, buffer, blocks, offset, bytes, to, waits, awaited, done);
  });
}

cl_int enqueueWrite(cl_command_queue queue, cl_mem buffer, cl_bool blocks, size_t offset, size_t bytes,
                    const void* from, cl_uint waits, const cl_event* awaited, cl_event* done) {
  return transfer(queue, {pieceOf(buffer)}, bytes, [&] {
    return next.clEnqueueWriteBuffer(queue, buffer, blocks, offset, bytes, from, waits, awaited, done);
  });
}

cl_int enqueueCopy(cl_command_queue queue, cl_mem from, cl_mem to, size_t fromOffset, size_t toOffset, size_t bytes,
                   cl_uint waits, const cl_event* awaited, cl_event* done) {
  return transfer(queue, {pieceOf(from), pieceOf(to)}, bytes, [&] {
    return next.clEnqueueCopyBuffer(queue, from, to, fromOffset, toOffset, bytes, waits, awaited, done);
  });
}

cl_int enqueueFill(cl_command_queue queue, cl_mem buffer, const void* pattern, size_t patternBytes, size_t offset,
                   size_t bytes, cl_uint waits, const cl_event* awaited, cl_event* done) {
  return transfer(queue, {pieceOf(buffer)}, bytes, [&] {
    return next.clEnqueueFillBuffer(queue, buffer, pattern, patternBytes, offset, bytes, waits, awaited, done);
  });
}

cl_int flush(cl_command_queue queue) {
  ++commands().flushes;
  noteFlush(queue);
  return next.clFlush(queue);
}

cl_int finish(cl_command_queue queue) {
  noteFlush(queue);
  return next.clFinish(queue);
}

}  // namespace

void playCommands(cl_icd_dispatch& table) {
  table.clCreateKernel = createKernel;
  table.clSetKernelArg = setKernelArg;
  table.clSetKernelExecInfo = setKernelExecInfo;
  table.clGetKernelWorkGroupInfo = getKernelWorkGroupInfo;
  table.clGetKernelSubGroupInfo = getKernelSubGroupInfo;
  table.clEnqueueNDRangeKernel = enqueueKernel;
  table.clEnqueueReadBuffer = enqueueRead;
  table.clEnqueueWriteBuffer = enqueueWrite;
  table.clEnqueueCopyBuffer = enqueueCopy;
  table.clEnqueueFillBuffer = enqueueFill;
  table.clFlush = flush;
  table.clFinish = finish;
}

}  // namespace cocl::layer

// For a test that looks the layer up with dlopen.
extern "C" [[gnu::visibility("default")]] size_t coclLayerFlushes() { return cocl::layer::commands().flushes; }
extern "C" [[gnu::visibility("default")]] bool coclLayerLastKernelHadShortOffsets() {
  return !cocl::layer::reachesLargeBuffers(cocl::layer::commands().lastKernel);
}
extern "C" [[gnu::visibility("default")]] bool coclLayerLastKernelHadFloatAddition() {
  return cocl::layer::callsFloatAddition(cocl::layer::commands().lastKernel);
}
