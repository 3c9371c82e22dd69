// What cocl's headers use of the standard library, under names that a program does not take. See write_headers.cmake.
#pragma once
#pragma GCC system_header

typedef __SIZE_TYPE__ size_t;
typedef __PTRDIFF_TYPE__ ptrdiff_t;
#define NULL 0

namespace __cocl_std {

using ::ptrdiff_t;
using ::size_t;
using int8_t = __INT8_TYPE__;
using int16_t = __INT16_TYPE__;
using int32_t = __INT32_TYPE__;
using int64_t = __INT64_TYPE__;
using intptr_t = __INTPTR_TYPE__;
using uint8_t = __UINT8_TYPE__;
using uint16_t = __UINT16_TYPE__;
using uint32_t = __UINT32_TYPE__;
using uint64_t = __UINT64_TYPE__;
using uintptr_t = __UINTPTR_TYPE__;

template <class T, T kValue>
struct integral_constant {
  static constexpr T value = kValue;
};
using true_type = integral_constant<bool, true>;
using false_type = integral_constant<bool, false>;

template <bool, class = void>
struct enable_if {};
template <class T>
struct enable_if<true, T> {
  using type = T;
};

template <bool, class Then, class Else>
struct conditional {
  using type = Else;
};
template <class Then, class Else>
struct conditional<true, Then, Else> {
  using type = Then;
};

#define __COCL_PREDICATE(name) \
  template <class T>           \
  struct name : integral_constant<bool, __##name(T)> {};
#define __COCL_RELATION(name) \
  template <class T, class U> \
  struct name : integral_constant<bool, __##name(T, U)> {};
#define __COCL_TRANSFORMATION(name, builtin) \
  template <class T>                         \
  struct name {                              \
    using type = builtin(T);                 \
  };
__COCL_PREDICATE(is_arithmetic)
__COCL_PREDICATE(is_floating_point)
__COCL_PREDICATE(is_integral)
__COCL_PREDICATE(is_pointer)
__COCL_PREDICATE(is_signed)
__COCL_PREDICATE(is_trivially_copyable)
__COCL_PREDICATE(is_void)
__COCL_RELATION(is_base_of)
__COCL_RELATION(is_convertible)
__COCL_RELATION(is_same)
__COCL_TRANSFORMATION(add_rvalue_reference, __add_rvalue_reference)
__COCL_TRANSFORMATION(decay, __decay)
__COCL_TRANSFORMATION(remove_cv, __remove_cv)
__COCL_TRANSFORMATION(remove_reference, __remove_reference_t)
#undef __COCL_TRANSFORMATION
#undef __COCL_RELATION
#undef __COCL_PREDICATE

}  // namespace __cocl_std
