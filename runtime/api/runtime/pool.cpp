// The runtime API: stream-ordered allocation.
#include "runtime/stream/pool.h"
#include "runtime/api/entry.h"
#include "runtime/api/handles.h"
#include "runtime/graph/capture.h"
#include "runtime/graph/special_nodes.h"
#include "runtime/support/immortal.h"

using namespace cocl::runtime;

namespace {

using PoolHandles = HandleTable<Pool, cudaErrorInvalidValue>;
PoolHandles& poolHandles() { return immortal<PoolHandles>(); }

cudaMemPool_t createPool(Device& device, size_t maxBytes) {
  const auto pool = std::make_shared<Pool>(device, maxBytes);
  return poolHandles().add(pool, pool->serial);
}

const Device& deviceIn(const cudaMemLocation& location) {
  require(location.type == cudaMemLocationTypeDevice);
  return deviceAt(location.id);
}

struct DevicePools {
  struct Entry {
    cudaMemPool_t standard = nullptr;
    std::atomic<cudaMemPool_t> current{nullptr};
  };
  DevicePools() : entries(devices().size()) {
    for (const auto& device : devices()) {
      Entry& entry = entries[device->ordinal()];
      entry.current = entry.standard = createPool(*device, 0);
    }
  }
  std::vector<Entry> entries;
};

DevicePools::Entry& poolsOf(const Device& device) { return immortal<DevicePools>().entries[device.ordinal()]; }

void allocate(void** pointer, size_t bytes, Pool& pool, Stream& stream) {
  at(pointer) = nullptr;
  const Address captured = bytes != 0 ? captureAllocation(stream, bytes) : 0;
  *pointer = pointerTo(captured != 0 ? captured : pool.allocate(stream, bytes));
}

}  // namespace

cudaError_t cudaMallocAsync(void** pointer, size_t bytes, cudaStream_t stream) {
  return runtimeCall([&] {
    const auto target = streamOf(stream);
    allocate(pointer, bytes, *poolHandles().get(poolsOf(target->device).current), *target);
  });
}

cudaError_t cudaMallocFromPoolAsync(void** pointer, size_t bytes, cudaMemPool_t pool, cudaStream_t stream) {
  return runtimeCall([&] { allocate(pointer, bytes, *poolHandles().get(pool), *streamOf(stream)); });
}

cudaError_t cudaFreeAsync(void* pointer, cudaStream_t stream) {
  return runtimeCall(
      [&] {
        const auto target = streamOf(stream);
        if (pointer == nullptr) return;
        const Address address = addressOf(pointer);
        const AllocationRef allocation = addressSpace().find(address);
        require(allocation && allocation->address == address && allocation->kind == MemoryKind::Device &&
                allocation->origin != Origin::Runtime);
        if (target->isCapturing()) {
          target->submit(makeFreeNode(address));
        } else if (allocation->origin == Origin::Graph) {
          freeGraphMemory(address);
        } else {
          (allocation->pool != nullptr ? *allocation->pool
                                       : *poolHandles().get(poolsOf(allocation->context->device).standard))
              .free(*target, allocation);
        }
      },
      AtExit::Succeed);
}

cudaError_t cudaMemPoolCreate(cudaMemPool_t* pool, const cudaMemPoolProps* properties) {
  return runtimeCall([&] {
    require(pool != nullptr && at(properties).allocType == cudaMemAllocationTypePinned);
    if (properties->handleTypes != cudaMemHandleTypeNone) unsupported("sharing a pool between processes");
    if (properties->location.type != cudaMemLocationTypeDevice) unsupported("a pool of host memory");
    *pool = createPool(deviceAt(properties->location.id), properties->maxSize);
  });
}

cudaError_t cudaMemPoolDestroy(cudaMemPool_t pool) {
  return runtimeCall(
      [&] {
        const auto doomed = poolHandles().get(pool);
        DevicePools::Entry& pools = poolsOf(doomed->device);
        require(pool != pools.standard);
        if (pools.current == pool) pools.current = pools.standard;
        poolHandles().remove(pool);
        const uint64_t nothing = 0;
        doomed->setAttribute(cudaMemPoolAttrReleaseThreshold, &nothing);
        Pool::releaseIdle(doomed->device);
      },
      AtExit::Succeed);
}

cudaError_t cudaMemPoolTrimTo(cudaMemPool_t pool, size_t bytesToKeep) {
  return runtimeCall([&] { poolHandles().get(pool)->trimTo(bytesToKeep); });
}

cudaError_t cudaMemPoolSetAttribute(cudaMemPool_t pool, cudaMemPoolAttr attribute, void* value) {
  return runtimeCall([&] { poolHandles().get(pool)->setAttribute(attribute, value); });
}

cudaError_t cudaMemPoolGetAttribute(cudaMemPool_t pool, cudaMemPoolAttr attribute, void* value) {
  return runtimeCall([&] { poolHandles().get(pool)->getAttribute(attribute, value); });
}

cudaError_t cudaMemPoolSetAccess(cudaMemPool_t pool, const cudaMemAccessDesc* list, size_t count) {
  return runtimeCall([&] {
    for (const cudaMemAccessDesc& access : spanOf(list, count))
      poolHandles().get(pool)->setAccess(deviceIn(access.location), access.flags);
  });
}

cudaError_t cudaMemPoolGetAccess(cudaMemAccessFlags* flags, cudaMemPool_t pool, cudaMemLocation* location) {
  return runtimeCall([&] { at(flags) = poolHandles().get(pool)->accessOf(deviceIn(at(location))); });
}

cudaError_t cudaDeviceGetDefaultMemPool(cudaMemPool_t* pool, int device) {
  return runtimeCall([&] { at(pool) = poolsOf(deviceAt(device)).standard; });
}

cudaError_t cudaDeviceGetMemPool(cudaMemPool_t* pool, int device) {
  return runtimeCall([&] { at(pool) = poolsOf(deviceAt(device)).current; });
}

cudaError_t cudaDeviceSetMemPool(int device, cudaMemPool_t pool) {
  return runtimeCall([&] {
    require(&poolHandles().get(pool)->device == &deviceAt(device));
    poolsOf(deviceAt(device)).current = pool;
  });
}
