// Reductions and scans over cooperative groups.
#pragma once

#include "../cooperative_groups.h"

namespace cooperative_groups {

// These can map to the warp's own reductions. Unlike the standard ones, `less` and `greater` give an operand.
#define __COCL_OPERATION(name, expression, reduction)                                  \
  template <class T>                                                                   \
  struct name {                                                                        \
    __COCL_MEMBER T operator()(T a, T b) const { return expression; }                  \
  };                                                                                   \
  namespace details {                                                                  \
  __COCL_MEMBER int reduceLanes(unsigned lanes, int value, name<int>) {                \
    return static_cast<int>(reduction(lanes, value));                                  \
  }                                                                                    \
  __COCL_MEMBER unsigned reduceLanes(unsigned lanes, unsigned value, name<unsigned>) { \
    return reduction(lanes, value);                                                    \
  }                                                                                    \
  }
__COCL_OPERATION(plus, a + b, __reduce_add_sync)
__COCL_OPERATION(less, b < a ? b : a, __reduce_min_sync)
__COCL_OPERATION(greater, a < b ? b : a, __reduce_max_sync)
__COCL_OPERATION(bit_and, a& b, __reduce_and_sync)
__COCL_OPERATION(bit_or, a | b, __reduce_or_sync)
__COCL_OPERATION(bit_xor, a ^ b, __reduce_xor_sync)
#undef __COCL_OPERATION

namespace details {

template <class T, class Operation>
using Combined =
    typename std::decay<decltype(std::declval<Operation&>()(std::declval<T&>(), std::declval<T&>()))>::type;

template <class Group, class T, class Operation>
__COCL_MEMBER T scanLanes(const Group& group, unsigned size, T value, Operation& operation) {
  for (unsigned distance = 1; distance < size; distance *= 2) {
    const T earlier = group.shfl_up(value, distance);
    if (group.thread_rank() >= distance) value = operation(earlier, value);
  }
  return value;
}

template <class T, class Operation>
__COCL_MEMBER T inclusiveScan(const coalesced_group& group, T value, Operation& operation) {
  return scanLanes(group, group.size(), value, operation);
}

template <unsigned kSize, class T, class Operation>
__COCL_MEMBER T inclusiveScan(const WarpTile<kSize>& tile, T value, Operation& operation) {
  return scanLanes(tile, kSize, value, operation);
}

template <unsigned kSize, class T, class Operation>
__COCL_MEMBER T inclusiveScan(const MultiWarpTile<kSize>& tile, T value, Operation& operation) {
  const unsigned warp = rankInBlock() % kSize / 32;
  value = inclusiveScan(WarpTile<32>(), value, operation);
  const T earlier = tile.__combine(value, 0, warp, operation);
  return warp == 0 ? value : operation(earlier, value);
}

// The value of the rank before, which the first rank lacks.
template <class Group, class T>
__COCL_MEMBER T previous(const LaneGroup<Group>& group, T value) {
  return static_cast<const Group&>(group).shfl_up(value, 1);
}

template <unsigned kSize, class T>
__COCL_MEMBER T previous(const MultiWarpTile<kSize>& tile, T value) {
  const unsigned warp = (rankInBlock() - 32) % kSize / 32;
  const T fromWarpBefore = tile.__combine(value, warp, warp + 1, [](T first, T) { return first; });
  value = WarpTile<32>().shfl_up(value, 1);
  return ownLane() == 0 ? fromWarpBefore : value;
}

// With a last argument of 0, the overloads that take an int come before those that take a long.
template <class Group, class T, class Operation>
__COCL_MEMBER auto reduction(const Group& group, T value, Operation& operation, int) ->
    typename std::enable_if<std::is_base_of<LaneGroup<Group>, Group>::value,
                            decltype(reduceLanes(0, value, operation))>::type {
  return reduceLanes(group.__lanes(), value, operation);
}

template <class T, class Operation>
__COCL_MEMBER T reduction(const coalesced_group& group, T value, Operation& operation, long) {
  return group.shfl(inclusiveScan(group, value, operation), group.size() - 1);
}

template <unsigned kSize, class T, class Operation>
__COCL_MEMBER T reduction(const WarpTile<kSize>& tile, T value, Operation& operation, long) {
#pragma unroll
  for (unsigned distance = kSize / 2; distance > 0; distance /= 2)
    value = operation(value, tile.shfl_xor(value, distance));
  return value;
}

template <unsigned kSize, class T, class Operation>
__COCL_MEMBER T reduction(const MultiWarpTile<kSize>& tile, T value, Operation& operation, long) {
  return tile.__combine(T(reduction(WarpTile<32>(), value, operation, 0)), 0, kSize / 32, operation);
}

}  // namespace details

template <class T, class Operation>
__COCL_MEMBER details::Combined<T, Operation> reduce(const coalesced_group& group, T value, Operation&& operation) {
  return details::reduction(group, details::Combined<T, Operation>(value), operation, 0);
}

template <unsigned kSize, class T, class Operation>
__COCL_MEMBER details::Combined<T, Operation> reduce(const thread_block_tile<kSize>& tile, T value,
                                                     Operation&& operation) {
  return details::reduction(static_cast<const details::TileBase<kSize>&>(tile), details::Combined<T, Operation>(value),
                            operation, 0);
}

template <class Group, class T, class Operation = plus<T>>
__COCL_MEMBER details::Combined<T, Operation> inclusive_scan(const Group& group, T value, Operation&& operation = {}) {
  return details::inclusiveScan(group, details::Combined<T, Operation>(value), operation);
}

// The first rank gets a value-initialised result, whatever the operation.
template <class Group, class T, class Operation = plus<T>>
__COCL_MEMBER details::Combined<T, Operation> exclusive_scan(const Group& group, T value, Operation&& operation = {}) {
  const auto earlier = details::previous(group, inclusive_scan(group, value, operation));
  return group.thread_rank() == 0 ? details::Combined<T, Operation>{} : earlier;
}

// The rest leave a group's result in a cuda::atomic or cuda::atomic_ref, with one relaxed operation. Those called
// `async` are done when they return.

template <class Group, class Result, class T, class Operation>
__COCL_MEMBER void reduce_store_async(const Group& group, Result* result, T value, Operation&& operation) {
  const auto total = reduce(group, value, operation);
  if (group.thread_rank() == 0) *result = total;
}

#ifdef _CG_HAS_STL_ATOMICS
namespace details {

// Returns the value that it replaced.
template <class Atomic, class T, class Operation>
__COCL_MEMBER T update(Atomic& target, T value, Operation& operation, long) {
  auto old = target.load(cuda::std::memory_order_relaxed);
  while (!target.compare_exchange_weak(old, operation(old, value), cuda::std::memory_order_relaxed)) {
  }
  return old;
}

#define __COCL_UPDATE(name, member)                                        \
  template <class Atomic, class T>                                         \
  __COCL_MEMBER auto update(Atomic& target, T value, name<T>, int)         \
      -> decltype(target.member(value, cuda::std::memory_order_relaxed)) { \
    return target.member(value, cuda::std::memory_order_relaxed);          \
  }
__COCL_UPDATE(plus, fetch_add)
__COCL_UPDATE(bit_and, fetch_and)
__COCL_UPDATE(bit_or, fetch_or)
__COCL_UPDATE(bit_xor, fetch_xor)
#undef __COCL_UPDATE

// Adds the last rank's scan to the target, and gives every rank what the target held.
template <class Group, class Atomic, class T, class Operation>
__COCL_MEMBER T updateWithLast(const Group& group, Atomic& target, T scan, Operation& operation) {
  if (group.thread_rank() == group.size() - 1) scan = update(target, scan, operation, 0);
  return group.shfl(scan, group.size() - 1);
}

}  // namespace details

template <class Group, class Atomic, class T, class Operation>
__COCL_MEMBER auto reduce_store_async(const Group& group, Atomic&& target, T value, Operation&& operation)
    -> decltype(target.store(value)) {
  const auto total = reduce(group, value, operation);
  if (group.thread_rank() == 0) target.store(total, cuda::std::memory_order_relaxed);
}

template <class Group, class Atomic, class T, class Operation>
__COCL_MEMBER void reduce_update_async(const Group& group, Atomic&& target, T value, Operation&& operation) {
  const auto total = reduce(group, value, operation);
  if (group.thread_rank() == 0) details::update(target, total, operation, 0);
}

template <class Group, class Atomic, class T, class Operation = plus<T>>
__COCL_MEMBER details::Combined<T, Operation> inclusive_scan_update(const Group& group, Atomic&& target, T value,
                                                                    Operation&& operation = {}) {
  const auto scan = inclusive_scan(group, value, operation);
  return operation(details::updateWithLast(group, target, scan, operation), scan);
}

template <class Group, class Atomic, class T, class Operation = plus<T>>
__COCL_MEMBER details::Combined<T, Operation> exclusive_scan_update(const Group& group, Atomic&& target, T value,
                                                                    Operation&& operation = {}) {
  const auto scan = inclusive_scan(group, value, operation);
  const auto earlier = details::previous(group, scan);
  return operation(details::updateWithLast(group, target, scan, operation),
                   group.thread_rank() == 0 ? details::Combined<T, Operation>{} : earlier);
}
#endif

}  // namespace cooperative_groups
