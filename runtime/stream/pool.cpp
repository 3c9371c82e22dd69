#include "runtime/stream/pool.h"

#include <algorithm>
#include <set>
#include "runtime/device/attributes.h"
#include "runtime/support/immortal.h"

namespace cocl::runtime {
namespace {

// The pools that hold idle blocks. This also keeps a destroyed pool alive until its blocks are safe to release.
struct PoolsWithIdleBlocks {
  std::mutex mutex;
  std::set<std::shared_ptr<Pool>> pools;
  std::atomic<bool> any{false};
};

}  // namespace

std::shared_ptr<Block> Pool::reuse(const Stream& stream, size_t bytes) {
  const std::lock_guard lock(mutex_);
  const auto found = std::ranges::find_if(idle_, [&](const Idle& idle) {
    const size_t has = idle.block->bytes();
    return has >= bytes && has - bytes <= bytes / 4 + 2 * kAllocationAlignment &&
           (idle.stream == stream.id || idle.freed.reached());
  });
  if (found == idle_.end()) return nullptr;
  auto block = std::move(found->block);
  idle_.erase(found);
  idleBytes_ -= block->bytes();
  return block;
}

Address Pool::allocate(Stream& stream, size_t bytes) {
  if (bytes == 0) return 0;
  require(maxBytes_ == 0 || bytes <= maxBytes_ - std::min<size_t>(used_, maxBytes_), cudaErrorMemoryAllocation);
  std::shared_ptr<Block> block = reuse(stream, bytes);
  if (!block) {
    trimTo(releaseThreshold_);
    if (bytes > freeBytes(device) && bytes <= device.capabilities().globalBytes) {
      stream.context.synchronize();
      releaseIdle(device, true);
    }
    block = allocateBlock(device, MemoryKind::Device, bytes);
  }
  Context& context = &stream.device == &device ? stream.context : primaryContext(device);
  const Address address = block->address();
  used_ += bytes;
  const auto release = [self = shared_from_this()](const Allocation* allocation) {
    self->used_ -= allocation->bytes;
    delete allocation;
  };
  addressSpace().add(std::shared_ptr<Allocation>(
      new Allocation{address, bytes, MemoryKind::Device, Origin::Pool, &context, 0, block, this}, release));
  const std::lock_guard lock(mutex_);
  usedHigh_ = std::max<size_t>(usedHigh_, used_);
  reservedHigh_ = std::max(reservedHigh_, reserved());
  return address;
}

void Pool::free(Stream& stream, const AllocationRef& allocation) {
  Mark freed = stream.mark();
  require(addressSpace().remove(allocation));
  PoolsWithIdleBlocks& withIdle = immortal<PoolsWithIdleBlocks>();
  const std::scoped_lock lock(withIdle.mutex, mutex_);
  idleBytes_ += allocation->block->bytes();
  idle_.push_front({allocation->block, stream.id, std::move(freed)});
  withIdle.pools.insert(shared_from_this());
  withIdle.any = true;
}

void Pool::trimTo(size_t bytes) {
  const std::lock_guard lock(mutex_);
  idle_.remove_if([&](const Idle& idle) {
    if (reserved() <= bytes || !idle.freed.reached()) return false;
    idleBytes_ -= idle.block->bytes();
    return true;
  });
}

void Pool::releaseIdle(const Device& device, bool everything) {
  PoolsWithIdleBlocks& withIdle = immortal<PoolsWithIdleBlocks>();
  if (!withIdle.any) return;
  const std::lock_guard lock(withIdle.mutex);
  std::erase_if(withIdle.pools, [&](const std::shared_ptr<Pool>& pool) {
    if (&pool->device == &device) pool->trimTo(everything ? 0 : pool->releaseThreshold_.load());
    const std::lock_guard poolLock(pool->mutex_);
    return pool->idle_.empty();
  });
  withIdle.any = !withIdle.pools.empty();
}

void Pool::setAttribute(cudaMemPoolAttr attribute, const void* value) {
  require(value != nullptr);
  const std::lock_guard lock(mutex_);
  if (attribute >= cudaMemPoolReuseFollowEventDependencies && attribute < cudaMemPoolAttrReleaseThreshold) {
    reusePolicies_[attribute - cudaMemPoolReuseFollowEventDependencies] = *static_cast<const int*>(value);
    return;
  }
  const uint64_t number = *static_cast<const uint64_t*>(value);
  if (attribute == cudaMemPoolAttrReleaseThreshold) {
    releaseThreshold_ = number;
  } else if (attribute == cudaMemPoolAttrUsedMemHigh && number == 0) {
    usedHigh_ = used_;
  } else {
    require(attribute == cudaMemPoolAttrReservedMemHigh && number == 0);
    reservedHigh_ = reserved();
  }
}

void Pool::setAccess(const Device& user, cudaMemAccessFlags flags) {
  require(&user == &device || flags == cudaMemAccessFlagsProtNone || canAccessPeer(user, device),
          cudaErrorInvalidDevice);
  const std::lock_guard lock(mutex_);
  access_[&user] = flags;
}

cudaMemAccessFlags Pool::accessOf(const Device& user) {
  const std::lock_guard lock(mutex_);
  return &user == &device ? cudaMemAccessFlagsProtReadWrite : access_[&user];
}

void Pool::getAttribute(cudaMemPoolAttr attribute, void* value) {
  require(value != nullptr && attribute >= cudaMemPoolReuseFollowEventDependencies &&
          attribute <= cudaMemPoolAttrUsedMemHigh);
  const std::lock_guard lock(mutex_);
  if (attribute < cudaMemPoolAttrReleaseThreshold) {
    *static_cast<int*>(value) = reusePolicies_[attribute - cudaMemPoolReuseFollowEventDependencies];
    return;
  }
  const std::array<uint64_t, 5> numbers{releaseThreshold_, reserved(), std::max(reservedHigh_, reserved()), used_,
                                        usedHigh_};
  *static_cast<uint64_t*>(value) = numbers[attribute - cudaMemPoolAttrReleaseThreshold];
}

}  // namespace cocl::runtime
