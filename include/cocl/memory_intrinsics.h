// Address spaces, and loads and stores with a cache hint.
#pragma once

#include "function_kinds.h"

#define __COCL_SPACE(Name, name, builtin, number)                                                        \
  __COCL_BUILTIN unsigned __is##Name(const void* address) { return __nvvm_isspacep_##builtin(address); } \
  __COCL_BUILTIN __SIZE_TYPE__ __cvta_generic_to_##name(const void* address) {                           \
    return (__SIZE_TYPE__)(const __attribute__((address_space(number))) void*)address;                   \
  }                                                                                                      \
  __COCL_BUILTIN void* __cvta_##name##_to_generic(__SIZE_TYPE__ address) {                               \
    return (void*)(__attribute__((address_space(number))) void*)address;                                 \
  }
__COCL_SPACE(Global, global, global, 1)
__COCL_SPACE(Shared, shared, shared, 3)
__COCL_SPACE(Constant, constant, const, 4)
__COCL_SPACE(Local, local, local, 5)
#undef __COCL_SPACE
// Every block is a cluster of its own.
__COCL_BUILTIN unsigned __isCtaShared(const void* address) { return __isShared(address); }
__COCL_BUILTIN unsigned __isClusterShared(const void* address) { return __isShared(address); }
// Kernel parameters are in private or global memory.
__COCL_BUILTIN unsigned __isGridConstant(const void* /*address*/) { return 0; }
__COCL_BUILTIN __SIZE_TYPE__ __cvta_generic_to_grid_constant(const void* address) { return (__SIZE_TYPE__)address; }
__COCL_BUILTIN void* __cvta_grid_constant_to_generic(__SIZE_TYPE__ address) { return (void*)address; }
// cuda::annotated_ptr gives its cache hint by this.
__COCL_BUILTIN void* __nv_associate_access_property(const void* address, unsigned long long /*property*/) {
  return const_cast<void*>(address);
}

namespace __cocl {

// Moves a T in one access where its alignment allows, and else in several.
template <class T>
struct Words {
  static constexpr unsigned kWordBytes = alignof(T) < 4 ? alignof(T) : 4;
  typedef unsigned _BitInt(8 * kWordBytes) Word;
  static constexpr unsigned kAccessBytes = alignof(T) < 16 ? alignof(T) : 16;
  typedef Word Access __attribute__((ext_vector_type(kAccessBytes / kWordBytes), may_alias));
  Access parts[sizeof(T) / kAccessBytes];
};

template <class T>
__COCL_INLINE __device__ T loadVolatile(const T* address) {
  Words<T> words;
  auto* from = reinterpret_cast<const volatile typename Words<T>::Access*>(address);
  for (auto& part : words.parts) part = *from++;
  return __builtin_bit_cast(T, words);
}

template <class T>
__COCL_INLINE __device__ void storeVolatile(T* address, T value) {
  const Words<T> words = __builtin_bit_cast(Words<T>, value);
  auto* to = reinterpret_cast<volatile typename Words<T>::Access*>(address);
  for (const auto& part : words.parts) *to++ = part;
}

}  // namespace __cocl

// A hint that bypasses a cache lets a thread see other blocks' writes, and so becomes a volatile access.
#define __COCL_LOAD(name, expression)                 \
  template <class T, int = 0>                         \
  __COCL_INLINE __device__ T name(const T* address) { \
    return expression;                                \
  }
__COCL_LOAD(__ldg, *address)
__COCL_LOAD(__ldca, *address)
__COCL_LOAD(__ldcs, *address)
__COCL_LOAD(__ldlu, *address)
__COCL_LOAD(__ldcg, __cocl::loadVolatile(address))
__COCL_LOAD(__ldcv, __cocl::loadVolatile(address))
#undef __COCL_LOAD

#define __COCL_STORE(name, statement)                                      \
  template <class T>                                                       \
  __COCL_INLINE __device__ void name(T* address, __cocl::Value<T> value) { \
    statement;                                                             \
  }
__COCL_STORE(__stwb, *address = value)
__COCL_STORE(__stcs, *address = value)
__COCL_STORE(__stcg, __cocl::storeVolatile(address, value))
__COCL_STORE(__stwt, __cocl::storeVolatile(address, value))
#undef __COCL_STORE
