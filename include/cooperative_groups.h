// Cooperative groups: the grid, the block, and the ways to divide a block.
#ifndef _COOPERATIVE_GROUPS_H_
#define _COOPERATIVE_GROUPS_H_
#pragma GCC system_header

#ifdef __CUDACC__

#include "cocl/groups.h"
#include "cocl/lane_groups.h"
#include "cocl/tiles.h"

#define _CG_VERSION 1000
#define _CG_CPP11_FEATURES
#define _CG_HAS_GRID_GROUP
#define _CG_HAS_MULTI_GRID_GROUP
#define _CG_HAS_MATCH_COLLECTIVE
#define _CG_QUALIFIER __forceinline__ __device__
#define _CG_STATIC_QUALIFIER static _CG_QUALIFIER

namespace cooperative_groups {

template <class Group>
__COCL_INLINE __device__ void sync(const Group& group) {
  group.sync();
}

template <class Group>
__COCL_INLINE __device__ auto thread_rank(const Group& group) -> decltype(group.thread_rank()) {
  return group.thread_rank();
}

template <class Group>
__COCL_INLINE __device__ auto group_size(const Group& group) -> decltype(group.size()) {
  return group.size();
}

template <class Group, class Function, class... Arguments>
__COCL_INLINE __device__ void invoke_one(const Group& group, Function&& function, Arguments&&... arguments) {
  if (group.thread_rank() == 0) function(static_cast<Arguments&&>(arguments)...);
}

template <class Group, class Function, class... Arguments>
__COCL_INLINE __device__ auto invoke_one_broadcast(const Group& group, Function&& function, Arguments&&... arguments) ->
    typename std::decay<decltype(function(static_cast<Arguments&&>(arguments)...))>::type {
  typename std::decay<decltype(function(static_cast<Arguments&&>(arguments)...))>::type result{};
  if (group.thread_rank() == 0) result = function(static_cast<Arguments&&>(arguments)...);
  return group.shfl(result, 0);
}

}  // namespace cooperative_groups

#endif
#endif
