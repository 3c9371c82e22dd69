#include "runtime/stream/allocate.h"

#include <sys/mman.h>

#include "runtime/device/attributes.h"
#include "runtime/memory/mirror.h"
#include "runtime/stream/pool.h"
#include "runtime/support/page_faults.h"

namespace cocl::runtime {
namespace {

Address allocate(Context& context, MemoryKind kind, Origin origin, size_t bytes, unsigned flags) {
  if (bytes == 0) return 0;
  if (bytes > freeBytes(context.device)) Pool::releaseIdle(context.device, true);
  auto block = allocateBlock(context.device, kind, bytes);
  const Address address = block->address();
  addressSpace().add(
      std::make_shared<Allocation>(Allocation{address, bytes, kind, origin, &context, flags, std::move(block)}));
  return address;
}

AllocationRef allocationStartingAt(Address address, cudaError_t otherwise = cudaErrorInvalidValue) {
  AllocationRef allocation = addressSpace().find(address);
  require(allocation && allocation->address == address, otherwise);
  return allocation;
}

void release(const AllocationRef& allocation) {
  allocation->context->synchronize();
  // Any context may be using managed or host memory, so wait for all of them.
  if (allocation->kind != MemoryKind::Device) {
    for (Context* context : allContexts()) {
      for (const auto& stream : context->streams()) stream->waitForOwnWork();
    }
    Mirror::fetchAll();
  }
  require(addressSpace().remove(allocation));
}

AllocationRef managedAllocationAt(Address address, size_t bytes) {
  AllocationRef allocation = addressSpace().find(address);
  require(allocation && allocation->kind == MemoryKind::Managed && allocation->holds(address, bytes));
  return allocation;
}

}  // namespace

Address allocateDevice(Context& context, size_t bytes) {
  return allocate(context, MemoryKind::Device, Origin::Malloc, bytes, 0);
}

Address allocateManaged(Context& context, size_t bytes, unsigned flags) {
  require(flags == cudaMemAttachGlobal || flags == cudaMemAttachHost);
  return allocate(context, MemoryKind::Managed, Origin::Malloc, bytes, flags);
}

Address allocatePinned(Context& context, size_t bytes, unsigned flags) {
  require(flags <= (cudaHostAllocPortable | cudaHostAllocMapped | cudaHostAllocWriteCombined));
  return allocate(context, MemoryKind::Pinned, Origin::HostAlloc, bytes, flags | cudaHostAllocMapped);
}

Pitched allocatePitched(Context& context, size_t width, size_t rows) {
  const size_t pitch = multiplyAdd(divideUp(width, kPitchAlignment), kPitchAlignment, 0, cudaErrorMemoryAllocation);
  return {allocateDevice(context, multiplyAdd(pitch, rows, 0, cudaErrorMemoryAllocation)), pitch};
}

OwnedMemory::OwnedMemory(Context& context, size_t bytes, Origin origin)
    : address_(allocate(context, MemoryKind::Device, origin, bytes, 0)), allocation_(addressSpace().find(address_)) {}

OwnedMemory::~OwnedMemory() {
  const AllocationRef allocation = allocation_.lock();
  if (!allocation) return;
  try {
    for (const auto& stream : allocation->context->streams()) stream->waitForOwnWork();
  } catch (const Error& error) {
    allocation->context->noteError(error.code());
  }
  addressSpace().remove(allocation);
}

void freeDevice(Address address) {
  if (address == 0) return;
  const AllocationRef allocation = allocationStartingAt(address);
  require(allocation->origin == Origin::Malloc || allocation->origin == Origin::Pool);
  release(allocation);
}

void freePinned(Address address) {
  if (address == 0) return;
  const AllocationRef allocation = allocationStartingAt(address);
  require(allocation->origin == Origin::HostAlloc);
  release(allocation);
}

void registerHost(Context& context, Address address, size_t bytes, unsigned flags) {
  require(address != 0 && bytes != 0 && address + bytes > address && flags < 2 * cudaHostRegisterReadOnly);
  if ((flags & cudaHostRegisterIoMemory) != 0) unsupported("registering I/O memory");
  // msync checks that the pages are mapped. A mirror would crash on reading ones that are not.
  const Address page = address / page_faults::pageBytes() * page_faults::pageBytes();
  const AllocationRef known = addressSpace().find(address);
  require(known ? known->origin == Origin::Registered : msync(pointerTo(page), address + bytes - page, MS_ASYNC) == 0);
  const Allocation allocation{
      address, bytes, MemoryKind::Pinned, Origin::Registered, &context, flags | cudaHostRegisterMapped, nullptr};
  require(addressSpace().tryAdd(std::make_shared<Allocation>(allocation)), cudaErrorHostMemoryAlreadyRegistered);
}

void unregisterHost(Address address) {
  require(address != 0);
  const AllocationRef allocation = allocationStartingAt(address, cudaErrorHostMemoryNotRegistered);
  require(allocation->origin == Origin::Registered);
  release(allocation);
}

AllocationRef hostAllocationAt(Address address) {
  AllocationRef allocation = addressSpace().find(address);
  require(allocation && allocation->kind != MemoryKind::Device);
  return allocation;
}

void prefetch(Stream& stream, Address address, size_t bytes, int device) {
  if (device != cudaCpuDeviceId) deviceAt(device);
  const AllocationRef allocation = managedAllocationAt(address, bytes);
  allocation->notes->advise(address, bytes, [&](Advice& noted) { noted.lastPrefetchDevice = device; });
  const Slab& slab = allocation->block->slab();
  // The host fetches pages when it touches them, and a launch sends what it needs. So the only prefetch that helps is
  // one that sends the host's changes to the device early.
  if (slab.mirror && device == slab.device.ordinal() && &slab.device == &stream.device && !stream.isCapturing()) {
    const std::array uses{MirrorUse{slab.mirror, false}};
    stream.enqueue([&](cl_command_queue queue) { Mirror::makeAvailable(uses, queue, [] {}); });
  }
}

void advise(Address address, size_t bytes, unsigned advice, int device) {
  require(advice >= cudaMemAdviseSetReadMostly && advice <= cudaMemAdviseUnsetAccessedBy);
  const bool namesDevice = advice == cudaMemAdviseSetPreferredLocation || advice >= cudaMemAdviseSetAccessedBy;
  if (namesDevice && device != cudaCpuDeviceId) deviceAt(device);
  managedAllocationAt(address, bytes)->notes->advise(address, bytes, [&](Advice& noted) {
    switch (advice) {
      case cudaMemAdviseSetPreferredLocation: noted.preferredDevice = device; break;
      case cudaMemAdviseUnsetPreferredLocation: noted.preferredDevice = cudaInvalidDeviceId; break;
      case cudaMemAdviseSetAccessedBy: noted.accessingDevices.insert(device); break;
      case cudaMemAdviseUnsetAccessedBy: noted.accessingDevices.erase(device); break;
      default: noted.isReadMostly = advice == cudaMemAdviseSetReadMostly;
    }
  });
}

Advice adviceFor(Address address, size_t bytes) {
  require(bytes > 0);
  return managedAllocationAt(address, bytes)->notes->commonAdvice(address, bytes);
}

void attach(Address address, size_t bytes, unsigned flags) {
  require(flags == cudaMemAttachGlobal || flags == cudaMemAttachHost || flags == cudaMemAttachSingle);
  managedAllocationAt(address, bytes);
}

}  // namespace cocl::runtime
