#include "runtime/device/later_opencl.h"

#include <dlfcn.h>

#include "runtime/support/error.h"

namespace cocl::runtime::cl {
namespace {

constexpr cl_ulong kIntelMemoryFlags = 0x10001;
constexpr cl_ulong kDevicePrivateAddress = 0x5000;
constexpr cl_mem_info kDeviceAddress = 0x5001;
constexpr cl_uint kSubGroupSizeForRange = 0x2033;

template <class Signature>
Signature* core(const char* name) {
  return reinterpret_cast<Signature*>(dlsym(RTLD_DEFAULT, name));
}

template <class Signature>
Signature* extension(const Capabilities& device, const char* name) {
  return reinterpret_cast<Signature*>(clGetExtensionFunctionAddressForPlatform(device.platform, name));
}

template <class Signature>
Signature& needed(Signature* function) {
  if (function == nullptr) fail(cudaErrorInsufficientDriver, "the OpenCL loader is older than the driver; update it");
  return *function;
}

}  // namespace

void* allocateSvm(cl_context context, cl_mem_flags flags, size_t bytes) {
  return needed(core<void*(cl_context, cl_mem_flags, size_t, cl_uint)>("clSVMAlloc"))(context, flags, bytes, 0);
}

void* allocateHostUsm(const Capabilities& device, cl_context context, cl_mem_flags flags, size_t bytes) {
  const std::array<cl_ulong, 3> properties{kIntelMemoryFlags, flags, 0};
  return needed(extension<void*(cl_context, const cl_ulong*, size_t, cl_uint, cl_int*)>(device, "clHostMemAllocINTEL"))(
      context, flags != 0 ? properties.data() : nullptr, bytes, 0, nullptr);
}

void freeSvm(cl_context context, void* memory) { needed(core<void(cl_context, void*)>("clSVMFree"))(context, memory); }

void freeUsm(const Capabilities& device, cl_context context, void* memory) {
  needed(extension<cl_int(cl_context, void*)>(device, "clMemFreeINTEL"))(context, memory);
}

Buffer createFixedBuffer(cl_context context, size_t bytes) {
  const std::array<cl_ulong, 3> properties{kDevicePrivateAddress, CL_TRUE, 0};
  auto* create =
      core<cl_mem(cl_context, const cl_ulong*, cl_mem_flags, size_t, void*, cl_int*)>("clCreateBufferWithProperties");
  cl_int status = CL_SUCCESS;
  Buffer buffer(needed(create)(context, properties.data(), CL_MEM_READ_WRITE, bytes, nullptr, &status));
  checkCreation(status, "clCreateBufferWithProperties");
  return buffer;
}

Address addressOfFixedBuffer(cl_mem buffer) {
  Address address = 0;
  CL_CALL(clGetMemObjectInfo, buffer, kDeviceAddress, sizeof address, &address, nullptr);
  return address;
}

cl_int setKernelExecInfo(cl_kernel kernel, cl_uint name, std::span<const Address> addresses) {
  static auto* const set = core<cl_int(cl_kernel, cl_uint, size_t, const void*)>("clSetKernelExecInfo");
  return needed(set)(kernel, name, addresses.size_bytes(), addresses.empty() ? nullptr : addresses.data());
}

size_t subGroupWidthOf(const Capabilities& device, cl_kernel kernel, const std::array<size_t, 3>& group) {
  using Query = cl_int(cl_kernel, cl_device_id, cl_uint, size_t, const void*, size_t, void*, size_t*);
  // The loader would jump past the end of an older driver's table of functions.
  Query* query = device.version >= 21 ? core<Query>("clGetKernelSubGroupInfo")
                                      : extension<Query>(device, "clGetKernelSubGroupInfoKHR");
  if (query == nullptr) return 0;
  return info<size_t>(query, kernel, device.id, kSubGroupSizeForRange, sizeof group, group.data());
}

}  // namespace cocl::runtime::cl
