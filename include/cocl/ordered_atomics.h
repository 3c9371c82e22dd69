// The __nv_atomic functions, which take C++'s memory orders.
#pragma once

#include "atomics.h"

enum {
  __NV_ATOMIC_RELAXED = __ATOMIC_RELAXED,
  __NV_ATOMIC_CONSUME = __ATOMIC_CONSUME,
  __NV_ATOMIC_ACQUIRE = __ATOMIC_ACQUIRE,
  __NV_ATOMIC_RELEASE = __ATOMIC_RELEASE,
  __NV_ATOMIC_ACQ_REL = __ATOMIC_ACQ_REL,
  __NV_ATOMIC_SEQ_CST = __ATOMIC_SEQ_CST
};

enum {
  __NV_THREAD_SCOPE_THREAD,
  __NV_THREAD_SCOPE_BLOCK,
  __NV_THREAD_SCOPE_CLUSTER,
  __NV_THREAD_SCOPE_DEVICE,
  __NV_THREAD_SCOPE_SYSTEM
};

// Each ends with an order and a scope, and works at the widest scope.
#define __COCL_ORDERED(Result, name, ...) \
  template <class T>                      \
  __COCL_INLINE __device__ Result __nv_atomic_##name(T* address, __VA_ARGS__, int = __NV_THREAD_SCOPE_SYSTEM)
#define __COCL_VALUE __cocl::Value<T>

__COCL_ORDERED(void, load, __COCL_VALUE* result, int order) { __atomic_load(address, result, order); }
__COCL_ORDERED(__COCL_VALUE, load_n, int order) { return __atomic_load_n(address, order); }
__COCL_ORDERED(void, store, __COCL_VALUE* value, int order) { __atomic_store(address, value, order); }
__COCL_ORDERED(void, store_n, __COCL_VALUE value, int order) { __atomic_store(address, &value, order); }
__COCL_ORDERED(void, exchange, __COCL_VALUE* value, __COCL_VALUE* old, int order) {
  __atomic_exchange(address, value, old, order);
}
__COCL_ORDERED(__COCL_VALUE, exchange_n, __COCL_VALUE value, int order) {
  return __atomic_exchange_n(address, value, order);
}
__COCL_ORDERED(bool, compare_exchange, __COCL_VALUE* expected, __COCL_VALUE* value, bool, int success, int failure) {
  return __atomic_compare_exchange(address, expected, value, false, success, failure);
}
__COCL_ORDERED(bool, compare_exchange_n, __COCL_VALUE* expected, __COCL_VALUE value, bool, int success, int failure) {
  return __atomic_compare_exchange(address, expected, &value, false, success, failure);
}

#define __COCL_UPDATE(name)                                                   \
  __COCL_ORDERED(__COCL_VALUE, fetch_##name, __COCL_VALUE value, int order) { \
    return __atomic_fetch_##name(address, value, order);                      \
  }                                                                           \
  __COCL_ORDERED(void, name, __COCL_VALUE value, int order) { __atomic_fetch_##name(address, value, order); }
__COCL_UPDATE(add)
__COCL_UPDATE(sub)
__COCL_UPDATE(and)
__COCL_UPDATE(or)
__COCL_UPDATE(xor)
__COCL_UPDATE(min)
__COCL_UPDATE(max)
#undef __COCL_UPDATE
#undef __COCL_VALUE
#undef __COCL_ORDERED

__COCL_BUILTIN void __nv_atomic_thread_fence(int order, int scope = __NV_THREAD_SCOPE_SYSTEM) {
  if (order == __NV_ATOMIC_RELAXED || scope == __NV_THREAD_SCOPE_THREAD) return;
  if (scope == __NV_THREAD_SCOPE_BLOCK) return __threadfence_block();
  return scope == __NV_THREAD_SCOPE_SYSTEM ? __threadfence_system() : __threadfence();
}
