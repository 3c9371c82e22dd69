// Buffers, SVM and USM. The layer allocates the pages itself wherever it must be able to take them away.
#include <sys/mman.h>

#include <cstring>
#include <map>
#include <mutex>

#include "test/layer/layer.h"

namespace cocl::layer {
namespace {

constexpr cl_mem_flags kUnrestrictedSize = 1U << 23;
constexpr cl_mem_properties kDevicePrivateAddress = 0x5000;
constexpr cl_mem_info kDeviceAddress = 0x5001;

struct Pages {
  size_t bytes;
  bool isHostUsm;
};

struct Memory {
  std::mutex mutex;
  std::map<void*, Pages> pages;
  std::map<cl_mem, const void*> buffers;  // with the piece of each
};

Memory& memory() {
  static Memory& all = *new Memory;
  return all;
}

cl_int statusForSize(cl_mem_flags flags, size_t bytes) {
  const bool isUnrestricted = (flags & kUnrestrictedSize) != 0;
  if (isUnrestricted && !role().hasUnrestrictedSize) return CL_INVALID_VALUE;
  if (bytes > role().buffer && !isUnrestricted) return CL_INVALID_BUFFER_SIZE;
  return bytes > role().fullAtCreation ? CL_OUT_OF_RESOURCES : CL_SUCCESS;
}

void* allocate(size_t bytes, bool isHostUsm) {
  void* first = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (first == MAP_FAILED) stop("the host has no room for the device's memory");
  const std::lock_guard lock(memory().mutex);
  memory().pages[first] = {bytes, isHostUsm};
  return first;
}

void release(void* first) {
  const std::lock_guard lock(memory().mutex);
  const auto pages = memory().pages.extract(first);
  if (!pages) stop("memory was freed that is not allocated");
  munmap(first, pages.mapped().bytes);
}

bool isHostUsm(void* first) {
  const std::lock_guard lock(memory().mutex);
  return memory().pages.contains(first) && memory().pages.at(first).isHostUsm;
}

cl_mem noted(cl_mem buffer, const void* piece) {
  const std::lock_guard lock(memory().mutex);
  if (buffer != nullptr) memory().buffers[buffer] = piece;
  return buffer;
}

cl_mem createBuffer(cl_context context, cl_mem_flags flags, size_t bytes, void* host, cl_int* status) {
  if (const cl_int refusal = statusForSize(flags, bytes)) {
    if (status != nullptr) *status = refusal;
    return nullptr;
  }
  flags &= ~kUnrestrictedSize;
  const bool usesHost = (flags & CL_MEM_USE_HOST_PTR) != 0 && !isHostUsm(host);
  if (usesHost && isAllocated(host)) return noted(next.clCreateBuffer(context, flags, bytes, host, status), host);
  if ((flags & CL_MEM_ALLOC_HOST_PTR) != 0 || !role().evicts) {
    cl_mem buffer = next.clCreateBuffer(context, flags, bytes, host, status);
    return noted(buffer, buffer);
  }
  void* own = allocate(bytes, false);
  if (host != nullptr) std::memcpy(own, host, bytes);
  cl_mem buffer = next.clCreateBuffer(context, CL_MEM_USE_HOST_PTR, bytes, own, status);
  next.clSetMemObjectDestructorCallback(buffer, [](cl_mem, void* first) { release(first); }, own);
  return noted(buffer, own);
}

cl_mem createBufferWithProperties(cl_context context, const cl_mem_properties* properties, cl_mem_flags flags,
                                  size_t bytes, void* host, cl_int* status) {
  if (properties != nullptr && properties[0] != 0 &&
      (properties[0] != kDevicePrivateAddress || !role().hasFixedBuffers))
    stop("a buffer was asked for with a property that the device lacks");
  return createBuffer(context, flags, bytes, host, status);
}

cl_mem createSubBuffer(cl_mem whole, cl_mem_flags flags, cl_buffer_create_type type, const void* region,
                       cl_int* status) {
  return noted(next.clCreateSubBuffer(whole, flags, type, region, status), pieceOf(whole));
}

cl_int getMemObjectInfo(cl_mem buffer, cl_mem_info question, size_t room, void* value, size_t* written) {
  return next.clGetMemObjectInfo(buffer, question == kDeviceAddress ? CL_MEM_HOST_PTR : question, room, value, written);
}

cl_int releaseMemObject(cl_mem buffer) {
  if (ask<cl_uint>(next.clGetMemObjectInfo, buffer, CL_MEM_REFERENCE_COUNT) == 1) {
    const std::lock_guard lock(memory().mutex);
    memory().buffers.erase(buffer);
  }
  return next.clReleaseMemObject(buffer);
}

void* svmAlloc(cl_context /*context*/, cl_svm_mem_flags flags, size_t bytes, cl_uint /*alignment*/) {
  const bool isOffered = role().hasSvm && (flags & CL_MEM_SVM_FINE_GRAIN_BUFFER) == 0;
  return isOffered && statusForSize(flags, bytes) == CL_SUCCESS ? allocate(bytes, false) : nullptr;
}

void* hostMemAlloc(cl_context /*context*/, const cl_ulong* properties, size_t bytes, cl_uint /*alignment*/,
                   cl_int* /*status*/) {
  return statusForSize(properties != nullptr ? properties[1] : 0, bytes) == CL_SUCCESS ? allocate(bytes, true)
                                                                                       : nullptr;
}

cl_int memFree(cl_context /*context*/, void* first) {
  release(first);
  return CL_SUCCESS;
}

void* getExtensionFunction(cl_platform_id platform, const char* name) {
  if (name == std::string_view("clHostMemAllocINTEL")) return reinterpret_cast<void*>(hostMemAlloc);
  if (name == std::string_view("clMemFreeINTEL")) return reinterpret_cast<void*>(memFree);
  return next.clGetExtensionFunctionAddressForPlatform(platform, name);
}

}  // namespace

bool isBuffer(cl_mem candidate) {
  const std::lock_guard lock(memory().mutex);
  return memory().buffers.contains(candidate);
}

const void* pieceOf(cl_mem buffer) {
  const std::lock_guard lock(memory().mutex);
  const auto found = memory().buffers.find(buffer);
  return found != memory().buffers.end() ? found->second : buffer;
}

bool isAllocated(const void* piece) {
  const std::lock_guard lock(memory().mutex);
  return memory().pages.contains(const_cast<void*>(piece));
}

void evictAllBut(const Pieces& kept) {
  const std::lock_guard lock(memory().mutex);
  for (const auto& [first, pages] : memory().pages) {
    if (!kept.contains(first)) mprotect(first, pages.bytes, PROT_NONE);
  }
}

void restoreAll() {
  const std::lock_guard lock(memory().mutex);
  for (const auto& [first, pages] : memory().pages) mprotect(first, pages.bytes, PROT_READ | PROT_WRITE);
}

void playMemory(cl_icd_dispatch& table) {
  table.clCreateBuffer = createBuffer;
  table.clCreateBufferWithProperties = createBufferWithProperties;
  table.clCreateSubBuffer = createSubBuffer;
  table.clGetMemObjectInfo = getMemObjectInfo;
  table.clReleaseMemObject = releaseMemObject;
  table.clSVMAlloc = svmAlloc;
  table.clSVMFree = [](cl_context, void* first) { release(first); };
  table.clGetExtensionFunctionAddressForPlatform = getExtensionFunction;
}

}  // namespace cocl::layer
