// What the repairs of nvcc's dialect refer to. The driver includes this file only once it has made one.
#pragma once
#pragma clang system_header

// Marks a function whose other declarations must lose their constexpr too.
#define __COCL_WAS_CONSTEXPR

namespace __cocl {

template <class T>
__host__ __device__ constexpr T addressIfPointer(T value) {
  return value;
}
template <class T>
__host__ __device__ unsigned long addressIfPointer(T* pointer) {
  return reinterpret_cast<unsigned long>(pointer);
}

// `a + InBytes() - b` is `a - b`, and `a += InBytes() = b` is `a += b`, except that a void pointer counts in bytes.
template <class T>
struct Operand {
  T value;
};
struct InBytes {
  template <class T>
  __host__ __device__ constexpr Operand<T> operator=(T value) const {  // NOLINT(misc-unconventional-assign-operator)
    return {value};
  }
};
template <class T>
__host__ __device__ constexpr Operand<T> operator+(T value, InBytes) {
  return {value};
}

template <class A, class B>
__host__ __device__ constexpr auto operator+(Operand<A> a, B b) -> decltype(a.value + b) {
  return a.value + b;
}
template <class A, class B>
__host__ __device__ constexpr auto operator-(Operand<A> a, B b) -> decltype(a.value - b) {
  return a.value - b;
}

template <class T>
using IfVoid = char[__is_void(T) ? 1 : -1];

// These take part only where the two above do not. `Void` is void with any qualifiers.
template <class Void, class Count, class = IfVoid<Void>>
__host__ __device__ Void* operator+(Operand<Void*> pointer, Count count) {
  return (char*)pointer.value + count;
}
template <class Void, class Count, class = IfVoid<Void>>
__host__ __device__ Void* operator+(Operand<Count> count, Void* pointer) {
  return (char*)pointer + count.value;
}
template <class Void, class Count, class = IfVoid<Void>, class = decltype(Count() * 1)>
__host__ __device__ Void* operator-(Operand<Void*> pointer, Count count) {
  return (char*)pointer.value - count;
}
template <class Void, class = IfVoid<Void>>
__host__ __device__ long operator-(Operand<Void*> pointer, const volatile void* other) {
  return (char*)pointer.value - (char*)other;
}

template <class A, class B>
__host__ __device__ A& operator+=(A& a, Operand<B> b) {
  return a = Operand<__remove_cv(A)>{a} + b.value;
}
template <class A, class B>
__host__ __device__ A& operator-=(A& a, Operand<B> b) {
  return a = Operand<__remove_cv(A)>{a} - b.value;
}

}  // namespace __cocl
