#include "runtime/memory/slab.h"

#include <sys/mman.h>

#include <optional>

#include "runtime/device/attributes.h"
#include "runtime/device/build_context.h"
#include "runtime/memory/pager.h"
#include "runtime/support/handle_table.h"
#include "runtime/support/page_faults.h"

namespace cocl::runtime {
namespace {

// The device's own memory, or memory that the driver shares with the host.
class DriverSlab : public Slab {
 public:
  DriverSlab(Device& owner, size_t wanted, DriverMemory::Use use) : Slab(owner) {
    hostCanAccess = sharedInPlace = use == DriverMemory::Use::InPlaceByBoth;
    if (!sharedInPlace) reserve(wanted);
    memory_.emplace(device, use, wanted);
    if (memory_->address() % kAllocationAlignment != 0) memory_.emplace(device, use, wanted + kAllocationAlignment);
    buffer = memory_->buffer();
    bufferAddress = memory_->address();
    begin = roundUp(bufferAddress, kAllocationAlignment);
    bytes = wanted;
  }
  ~DriverSlab() override { buffer = {}; }

 private:
  std::optional<DriverMemory> memory_;
};

// Ordinary pages, which some devices can work on in place.
class HostSlab : public Slab {
 public:
  HostSlab(Device& owner, size_t wanted, MemoryKind kind) : Slab(owner) {
    const bool isDeviceMemory = device.capabilities().sharesHostMemory && kind != MemoryKind::Pinned;
    if (isDeviceMemory) reserve(wanted);
    pages_ = anonymousPages(wanted);
    begin = bufferAddress = pages_.address();
    bytes = wanted;
    hostCanAccess = true;
    // Programs allocate most of the device's memory at once, which is more than a buffer may have. A CPU's kernels need
    // none to reach it.
    const bool needsBuffer = isDeviceMemory && wanted <= device.capabilities().largestBuffer;
    buffer = needsBuffer ? device.createBuffer(wanted, CL_MEM_USE_HOST_PTR, pointerTo(begin))
                         : device.wrap(begin, roundUp(wanted, page_faults::pageBytes()));
    sharedInPlace = !needsBuffer && (buffer || device.capabilities().sharesHostMemory);
  }
  ~HostSlab() override { buffer = {}; }

 private:
  Mapping pages_;
};

// Page-locked memory, which OpenCL gives out only as a mapped buffer.
class PinnedSlab : public Slab {
 public:
  PinnedSlab(Device& owner, size_t wanted) : Slab(owner) {
    const size_t padded =
        wanted + (device.capabilities().bufferAlignment < kAllocationAlignment ? kAllocationAlignment : 0);
    backing_ = device.createBuffer(padded, CL_MEM_ALLOC_HOST_PTR);
    mapped_ = CL_CREATE(clEnqueueMapBuffer, device.utilityQueue(), backing_.get(), CL_TRUE, CL_MAP_READ | CL_MAP_WRITE,
                        0, padded, 0, nullptr, nullptr);
    begin = roundUp(addressOf(mapped_), kAllocationAlignment);
    bytes = wanted;
    hostCanAccess = true;
    sharedInPlace = device.capabilities().sharedMemory == SharedMemory::MappedBuffer;
  }
  ~PinnedSlab() override {
    clEnqueueUnmapMemObject(device.utilityQueue(), backing_.get(), mapped_, 0, nullptr, nullptr);
    clFinish(device.utilityQueue());
  }

 private:
  cl::Buffer backing_;
  void* mapped_ = nullptr;
};

}  // namespace

Slab::Slab(Device& owner) : device(owner), serial(newSerial()) {}

Slab::~Slab() { device.reservedBytes -= reserved_; }

// Enforces the device's capacity. Drivers would hand out more and then move buffers, which changes their addresses.
void Slab::reserve(size_t deviceBytes) {
  reserved_ += deviceBytes;
  require((device.reservedBytes += deviceBytes) <= device.capabilities().globalBytes, cudaErrorMemoryAllocation);
  BuildContext::awaitRoom(device);
}

std::shared_ptr<Slab> createSlab(Device& device, MemoryKind kind, size_t bytes) {
  const Capabilities& capabilities = device.capabilities();
  if (capabilities.sharesHostMemory) return std::make_shared<HostSlab>(device, bytes, kind);
  if (kind == MemoryKind::Device) return std::make_shared<DriverSlab>(device, bytes, DriverMemory::Use::ByDevice);
  if (kind == MemoryKind::Managed && pagesManagedMemory(capabilities)) {
    auto slab = pager::createSlab(device, bytes);
    // If the slab is at another address on the device, kernels must translate addresses. Inline PTX cannot, so they
    // would lose their native instructions, and pinned memory is the better choice.
    if (slab->mirror->addressOffset() == 0 || !device.target().ptx) return slab;
  }
  if (capabilities.sharedMemory == SharedMemory::MappedBuffer) return std::make_shared<PinnedSlab>(device, bytes);
  if (capabilities.sharedMemory != SharedMemory::None)
    return std::make_shared<DriverSlab>(device, bytes, DriverMemory::Use::InPlaceByBoth);
  auto pages = std::make_shared<HostSlab>(device, bytes, kind);
  if (pages->sharedInPlace || kind == MemoryKind::Managed || capabilities.isCpu()) return pages;
  return std::make_shared<PinnedSlab>(device, bytes);  // kernels need a mirror for it, but copies are fast
}

Mapping anonymousPages(size_t bytes) { return {bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS}; }

Mapping::Mapping(size_t bytes, int protection, int flags, int file, Address wanted) : bytes_(bytes) {
  void* pages = mmap(pointerTo(wanted), bytes, protection, flags, file, 0);
  require(pages != MAP_FAILED, cudaErrorMemoryAllocation);
  address_ = addressOf(pages);
}

Mapping& Mapping::operator=(Mapping&& other) noexcept {
  std::swap(address_, other.address_);
  std::swap(bytes_, other.bytes_);
  return *this;
}

Mapping::~Mapping() {
  if (address_ != 0) munmap(pointerTo(address_), bytes_);
}

}  // namespace cocl::runtime
