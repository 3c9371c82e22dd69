// SVM came with OpenCL 2.0. Only a driver that reports it gets these calls.
#undef CL_TARGET_OPENCL_VERSION
#define CL_TARGET_OPENCL_VERSION 200

#include "runtime/memory/shared_slab.h"

#include <CL/cl_ext.h>

#include <functional>

namespace cocl::runtime {
namespace {

using Memory = std::unique_ptr<void, std::function<void(void*)>>;

Memory allocateSvm(Device& device, size_t bytes) {
  cl_context context = device.context();
  const cl_svm_mem_flags atomics = device.capabilities().sharesConcurrently ? CL_MEM_SVM_ATOMICS : 0;
  return {clSVMAlloc(context, CL_MEM_READ_WRITE | CL_MEM_SVM_FINE_GRAIN_BUFFER | atomics, bytes, 0),
          [context](void* memory) { clSVMFree(context, memory); }};
}

template <class Function>
Function extensionOf(const Device& device, const char* name) {
  return reinterpret_cast<Function>(clGetExtensionFunctionAddressForPlatform(device.capabilities().platform, name));
}

Memory allocateUsm(Device& device, size_t bytes) {
  cl_context context = device.context();
  const auto allocate = extensionOf<decltype(&clHostMemAllocINTEL)>(device, "clHostMemAllocINTEL");
  const auto release = extensionOf<decltype(&clMemFreeINTEL)>(device, "clMemFreeINTEL");
  return {allocate(context, nullptr, bytes, 0, nullptr), [=](void* memory) { release(context, memory); }};
}

class SharedSlab : public Slab {
 public:
  SharedSlab(Device& owner, size_t wanted) : Slab(owner) {
    const size_t padded = wanted + kAllocationAlignment;
    const bool isUsm = device.capabilities().sharedMemory == SharedMemory::IntelUsm;
    memory_ = isUsm ? allocateUsm(device, padded) : allocateSvm(device, padded);
    require(memory_ != nullptr, cudaErrorMemoryAllocation);
    // Both SVM and USM promise that a buffer made from their memory uses it in place.
    buffer = device.createBuffer(padded, CL_MEM_USE_HOST_PTR, memory_.get());
    bufferAddress = addressOf(memory_.get());
    begin = roundUp(bufferAddress, kAllocationAlignment);
    bytes = wanted;
    hostCanAccess = sharedInPlace = true;
  }
  ~SharedSlab() override { buffer = {}; }

 private:
  Memory memory_;
};

}  // namespace

std::shared_ptr<Slab> createSharedSlab(Device& device, size_t bytes) {
  return std::make_shared<SharedSlab>(device, bytes);
}

}  // namespace cocl::runtime
