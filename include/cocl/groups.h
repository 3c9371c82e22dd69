// The cooperative groups that a launch makes, and the type that can stand for any group within a block.
#pragma once

#include "device.h"

__COCL_COLLECTIVE void __cocl_grid_sync();

#define __COCL_MEMBER __COCL_INLINE __device__

namespace cooperative_groups {
namespace details {

enum class Kind { kLanes, kWarps, kBlock };

__COCL_MEMBER unsigned volume(dim3 extent) { return extent.x * extent.y * extent.z; }
__COCL_MEMBER unsigned rankInBlock() { return (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x; }

// Waits for the `warps` whole warps around the caller. Their arrivals add up to 2^31, so the last flips the top bit.
__COCL_MEMBER void syncWarps(unsigned* arrivals, unsigned warps) {
  constexpr unsigned kTopBit = 1U << 31;
  __syncwarp();
  if (rankInBlock() % 32 == 0) {
    __threadfence_block();
    const unsigned before = atomicAdd(arrivals, rankInBlock() / 32 % warps == 0 ? kTopBit - (warps - 1) : 1);
    while (((__atomic_load_n(arrivals, __ATOMIC_RELAXED) ^ before) & kTopBit) == 0) {
    }
    __threadfence_block();
  }
  __syncwarp();
}

struct ArrivalToken {};

}  // namespace details

class thread_group {
 public:
  // A group of lanes has their mask, and one of warps has a counter in shared memory.
  __COCL_MEMBER thread_group(details::Kind kind, unsigned size, unsigned rank, unsigned lanes = 0,
                             unsigned* arrivals = nullptr)
      : kind_(kind), lanes_(lanes), size_(size), rank_(rank), arrivals_(arrivals) {}

  __COCL_MEMBER unsigned long long size() const { return size_; }
  __COCL_MEMBER unsigned long long num_threads() const { return size_; }
  __COCL_MEMBER unsigned long long thread_rank() const { return rank_; }

  __COCL_MEMBER void sync() const {
    if (kind_ == details::Kind::kLanes) {
      __syncwarp(lanes_);
    } else if (kind_ == details::Kind::kWarps) {
      details::syncWarps(arrivals_, size_ / 32);
    } else {
      __syncthreads();
    }
  }

  // Those of the caller's warp that are in the group.
  __COCL_MEMBER unsigned __lanes() const {
    if (kind_ == details::Kind::kLanes) return lanes_;
    const unsigned remaining = details::volume(blockDim) - details::rankInBlock() / 32 * 32;
    return remaining < 32 ? (1U << remaining) - 1 : ~0U;
  }

 private:
  details::Kind kind_;
  unsigned lanes_;
  unsigned size_;
  unsigned rank_;
  unsigned* arrivals_;
};

class thread_block : public thread_group {
 public:
  using arrival_token = details::ArrivalToken;

  __COCL_MEMBER thread_block() : thread_group(details::Kind::kBlock, size(), thread_rank()) {}

  static __COCL_MEMBER void sync() { __syncthreads(); }
  static __COCL_MEMBER arrival_token barrier_arrive() { return {}; }
  static __COCL_MEMBER void barrier_wait(arrival_token&&) { sync(); }

  static __COCL_MEMBER unsigned size() { return details::volume(blockDim); }
  static __COCL_MEMBER unsigned num_threads() { return size(); }
  static __COCL_MEMBER unsigned thread_rank() { return details::rankInBlock(); }
  static __COCL_MEMBER dim3 group_index() { return blockIdx; }
  static __COCL_MEMBER dim3 thread_index() { return threadIdx; }
  static __COCL_MEMBER dim3 group_dim() { return blockDim; }
  static __COCL_MEMBER dim3 dim_threads() { return blockDim; }
};

// Tiles of several warps bring their own shared memory.
template <unsigned kMaxThreads = 1024>
struct block_tile_memory {};

__COCL_MEMBER thread_block this_thread_block() { return {}; }

template <unsigned kMaxThreads>
__COCL_MEMBER thread_block this_thread_block(block_tile_memory<kMaxThreads>&) {
  return {};
}

// Not a thread_group: if that could wait for the grid, every kernel that has one would pay for it.
class grid_group {
 public:
  using arrival_token = details::ArrivalToken;

  static __COCL_MEMBER void sync() { __cocl_grid_sync(); }
  static __COCL_MEMBER arrival_token barrier_arrive() { return {}; }
  static __COCL_MEMBER void barrier_wait(arrival_token&&) { sync(); }

  static __COCL_MEMBER unsigned long long num_blocks() { return 1ULL * gridDim.x * gridDim.y * gridDim.z; }
  static __COCL_MEMBER unsigned long long block_rank() {
    return (1ULL * blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
  }
  static __COCL_MEMBER unsigned long long size() { return num_blocks() * thread_block::size(); }
  static __COCL_MEMBER unsigned long long num_threads() { return size(); }
  static __COCL_MEMBER unsigned long long thread_rank() {
    return block_rank() * thread_block::size() + thread_block::thread_rank();
  }
  static __COCL_MEMBER dim3 block_index() { return blockIdx; }
  static __COCL_MEMBER dim3 group_dim() { return gridDim; }
  static __COCL_MEMBER dim3 dim_blocks() { return gridDim; }
  static __COCL_MEMBER dim3 dim_threads() {
    return {gridDim.x * blockDim.x, gridDim.y * blockDim.y, gridDim.z * blockDim.z};
  }
  static __COCL_MEMBER dim3 thread_index() {
    return {blockIdx.x * blockDim.x + threadIdx.x, blockIdx.y * blockDim.y + threadIdx.y,
            blockIdx.z * blockDim.z + threadIdx.z};
  }
};

__COCL_MEMBER grid_group this_grid() { return {}; }

}  // namespace cooperative_groups
