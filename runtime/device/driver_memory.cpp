#include "runtime/device/driver_memory.h"

#include "runtime/device/device.h"
#include "runtime/device/later_opencl.h"
#include "runtime/support/error.h"
#include "runtime/support/handle_table.h"

namespace cocl::runtime {

void MemoryList::giveTo(cl_kernel kernel) const {
  for (const auto& [kind, ofKind] : addresses) {
    const cl_int status = cl::setKernelExecInfo(kernel, static_cast<cl_uint>(kind), ofKind);
    // An empty list makes the driver forget memory that was freed. Not every driver takes one.
    if (!ofKind.empty()) cl::check(status, "clSetKernelExecInfo");
  }
}

void ListedMemory::add(MemoryList::Kind kind, Address address, std::shared_ptr<void> owner) {
  const void* key = owner.get();
  const std::lock_guard lock(mutex_);
  entries_.emplace(key, Entry{kind, address, std::move(owner)});
  noAddresses_[kind];
  current_ = nullptr;
}

void ListedMemory::remove(const void* owner) {
  const std::lock_guard lock(mutex_);
  if (entries_.erase(owner) != 0) current_ = nullptr;
}

std::shared_ptr<const MemoryList> ListedMemory::current() {
  const std::lock_guard lock(mutex_);
  if (current_ || noAddresses_.empty()) return current_;
  MemoryList list{.serial = newSerial(), .addresses = noAddresses_, .owners = {}};
  for (const auto& [key, entry] : entries_) {
    list.addresses[entry.kind].push_back(entry.address);
    list.owners.push_back(entry.owner);
  }
  return current_ = std::make_shared<const MemoryList>(std::move(list));
}

DriverMemory::DriverMemory(Device& device, Use use, size_t bytes) : device_(device) {
  use == Use::ByDevice ? allocateForDevice(bytes) : allocateForBoth(bytes);
}

DriverMemory::~DriverMemory() { device_.listedMemory.remove(storage_.get()); }

void DriverMemory::allocateSvm(cl_mem_flags flags, size_t bytes) {
  cl_context context = device_.context();
  void* memory = cl::allocateSvm(context, CL_MEM_READ_WRITE | flags | device_.flagsForSize(bytes), bytes);
  require(memory != nullptr, cudaErrorMemoryAllocation);
  storage_ = {memory, [context](void* allocated) { cl::freeSvm(context, allocated); }};
}

void DriverMemory::allocateForDevice(size_t bytes) {
  const DeviceMemory kind = device_.capabilities().deviceMemory;
  if (kind == DeviceMemory::FixedBuffer) {
    buffer_ = cl::createFixedBuffer(device_.context(), bytes);
    storage_ = std::make_shared<cl::Buffer>(buffer_);
  } else {
    // Copies go through the buffer, so the host never maps this memory.
    if (kind == DeviceMemory::CoarseGrainedSvm) allocateSvm(0, bytes);
    buffer_ = device_.createBuffer(bytes, storage_ ? CL_MEM_USE_HOST_PTR : 0, storage_.get());
  }
  address_ = device_.locate(buffer_.get());
  if (kind == DeviceMemory::FixedBuffer)
    device_.listedMemory.add(MemoryList::Kind::FixedBuffer, cl::addressOfFixedBuffer(buffer_.get()), storage_);
  if (kind == DeviceMemory::CoarseGrainedSvm)
    device_.listedMemory.add(MemoryList::Kind::Svm, addressOf(storage_.get()), storage_);
}

void DriverMemory::allocateForBoth(size_t bytes) {
  const Capabilities& capabilities = device_.capabilities();
  const bool isUsm = capabilities.sharedMemory == SharedMemory::IntelUsm;
  if (isUsm) {
    cl_context context = device_.context();
    void* memory = cl::allocateHostUsm(capabilities, context, device_.flagsForSize(bytes), bytes);
    require(memory != nullptr, cudaErrorMemoryAllocation);
    storage_ = {memory, [&capabilities, context](void* allocated) { cl::freeUsm(capabilities, context, allocated); }};
  } else {
    allocateSvm(cl::kSvmFineGrainBuffer | (capabilities.sharesConcurrently ? cl::kSvmAtomics : 0), bytes);
  }
  address_ = addressOf(storage_.get());
  // A buffer that is made from SVM uses it in place. One that is made from host USM is a copy, if the GPU has memory of
  // its own.
  if (!isUsm || capabilities.deviceClass != DeviceClass::DiscreteGpu)
    buffer_ = device_.createBuffer(bytes, CL_MEM_USE_HOST_PTR, storage_.get());
  if (isUsm && buffer_ && device_.locate(buffer_.get()) != address_) buffer_ = {};
  if (capabilities.deviceMemory != DeviceMemory::Buffer)
    device_.listedMemory.add(isUsm ? MemoryList::Kind::Usm : MemoryList::Kind::Svm, address_, storage_);
}

}  // namespace cocl::runtime
