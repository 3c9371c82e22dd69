// The cooperative groups that a launch makes, and the type that can stand for any group.
#pragma once

#include "device.h"

// Programs count on NVIDIA's header to bring these. libcu++ refuses architectures without scoped atomics.
#if !defined(_CG_LIMIT_INCLUDED_DEPENDENCIES) && __has_include(<cuda/atomic>) && (!defined(__CUDA_ARCH__) || __CUDA_ARCH__ >= 600)
#include <cuda/atomic>
#define _CG_HAS_STL_ATOMICS
#define __COCL_GROUP_SCOPE(scope) static constexpr cuda::thread_scope thread_scope = cuda::thread_scope_##scope;
#else
#define __COCL_GROUP_SCOPE(scope)
#endif

__COCL_COLLECTIVE void __cocl_grid_sync();

#define __COCL_MEMBER __COCL_INLINE __device__

namespace cooperative_groups {
namespace details {

enum class Kind { kLanes, kWarps, kBlock, kGrid };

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

class grid_group {
 public:
  __COCL_GROUP_SCOPE(device)
  using arrival_token = details::ArrivalToken;

  // Any launch may wait for its grid.
  static __COCL_MEMBER bool is_valid() { return true; }
  static __COCL_MEMBER void sync() { __cocl_grid_sync(); }
  static __COCL_MEMBER arrival_token barrier_arrive() { return {}; }
  static __COCL_MEMBER void barrier_wait(arrival_token&&) { sync(); }

  static __COCL_MEMBER unsigned long long num_blocks() { return 1ULL * gridDim.x * gridDim.y * gridDim.z; }
  static __COCL_MEMBER unsigned long long block_rank() {
    return (1ULL * blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
  }
  static __COCL_MEMBER unsigned long long size() { return num_blocks() * details::volume(blockDim); }
  static __COCL_MEMBER unsigned long long num_threads() { return size(); }
  static __COCL_MEMBER unsigned long long thread_rank() {
    return block_rank() * details::volume(blockDim) + details::rankInBlock();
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

// A launch is on one device.
class multi_grid_group : public grid_group {
 public:
  __COCL_GROUP_SCOPE(system)
  static __COCL_MEMBER unsigned grid_rank() { return 0; }
  static __COCL_MEMBER unsigned num_grids() { return 1; }
};

class thread_group {
 public:
  __COCL_GROUP_SCOPE(device)

  // A group of lanes has their mask, and one of warps has a counter in shared memory.
  __COCL_MEMBER thread_group(details::Kind kind, unsigned size, unsigned rank, unsigned lanes = 0,
                             unsigned* arrivals = nullptr)
      : kind_(kind), lanes_(lanes), size_(size), rank_(rank), arrivals_(arrivals) {}
  // A kernel that may wait for its grid costs more, so sync() reaches that wait only by a pointer that is taken here.
  __COCL_MEMBER thread_group(const grid_group&)
      : kind_(details::Kind::kGrid), lanes_(0), size_(0), rank_(0), syncGrid_([](details::Kind) {
          grid_group::sync();
        }) {}

  __COCL_MEMBER unsigned long long size() const { return kind_ == details::Kind::kGrid ? grid_group::size() : size_; }
  __COCL_MEMBER unsigned long long num_threads() const { return size(); }
  __COCL_MEMBER unsigned long long thread_rank() const {
    return kind_ == details::Kind::kGrid ? grid_group::thread_rank() : rank_;
  }

  __COCL_MEMBER void sync() const {
    if (kind_ == details::Kind::kLanes) {
      __syncwarp(lanes_);
    } else if (kind_ == details::Kind::kWarps) {
      details::syncWarps(arrivals_, size_ / 32);
    } else if (kind_ == details::Kind::kBlock) {
      __syncthreads();
    } else {
      syncGrid_(kind_);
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
  union {
    unsigned* arrivals_;
    void (*syncGrid_)(details::Kind);
  };
};

class thread_block : public thread_group {
 public:
  __COCL_GROUP_SCOPE(block)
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

__COCL_MEMBER grid_group this_grid() { return {}; }
__COCL_MEMBER multi_grid_group this_multi_grid() { return {}; }

}  // namespace cooperative_groups
