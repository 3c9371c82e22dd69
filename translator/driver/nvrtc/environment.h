// All that a program has under NVRTC without an #include. The driver's options define the macros that vary.
#pragma once
#pragma GCC system_header

#include "forget_clang.h"
#undef __has_declspec_attribute
#undef __has_warning

// NVRTC has no host side, and so no call from the wrong side, whereas clang takes the initialiser of a constant for
// host code. A variable ignores the attribute `host`.
#define __device__ __attribute__((host, device))

#include "standard_library.h"
#include "target_macros.h"

typedef long clock_t;
typedef char* va_list;

#ifdef __CUDACC_RTC_MINIMAL__
#include "../device.h"
#else
#include "../../cuda_runtime.h"
#endif
#include "../../device_types.h"

#ifndef __USE_FAST_MATH__
#define __USE_FAST_MATH__ 0
#endif
#define __noinline__ __attribute__((noinline))

// The overloads of the math functions that <cmath> has under nvcc. They are not in namespace std.
#define __COCL_UNARY(name) \
  __COCL_BUILTIN auto name(float x) -> decltype(name##f(x)) { return name##f(x); }
#define __COCL_BINARY(name, Second) \
  __COCL_BUILTIN float name(float x, Second y) { return name##f(x, y); }
#define __COCL_CLASSIFIER(name)                                    \
  __COCL_BUILTIN int name(float x) { return __builtin_##name(x); } \
  __COCL_BUILTIN int name(double x) { return __builtin_##name(x); }
// clang-format off
__COCL_EXACT_MATH(__COCL_UNARY) __COCL_INTRINSIC_MATH(__COCL_UNARY) __COCL_STANDARD_MATH(__COCL_UNARY)
__COCL_UNARY(cos) __COCL_UNARY(exp) __COCL_UNARY(ilogb) __COCL_UNARY(llrint) __COCL_UNARY(llround) __COCL_UNARY(log)
__COCL_UNARY(log10) __COCL_UNARY(log2) __COCL_UNARY(logb) __COCL_UNARY(lrint) __COCL_UNARY(lround) __COCL_UNARY(sin)
__COCL_UNARY(sqrt) __COCL_UNARY(tan) __COCL_UNARY(tanh)
__COCL_BINARY(atan2, float) __COCL_BINARY(copysign, float) __COCL_BINARY(fdim, float) __COCL_BINARY(fmax, float)
__COCL_BINARY(fmin, float) __COCL_BINARY(fmod, float) __COCL_BINARY(hypot, float) __COCL_BINARY(ldexp, int)
__COCL_BINARY(nextafter, float) __COCL_BINARY(pow, float) __COCL_BINARY(pow, int) __COCL_BINARY(remainder, float)
__COCL_BINARY(scalbln, long) __COCL_BINARY(scalbn, int)
__COCL_CLASSIFIER(isfinite) __COCL_CLASSIFIER(isinf) __COCL_CLASSIFIER(isnan) __COCL_CLASSIFIER(signbit)
// clang-format on
#undef __COCL_CLASSIFIER
#undef __COCL_BINARY
#undef __COCL_UNARY
                                    __COCL_BUILTIN float abs(float x) {
  return fabsf(x);
}
__COCL_BUILTIN double abs(double x) { return fabs(x); }
__COCL_BUILTIN double copysign(float magnitude, double sign) { return copysign(double{magnitude}, sign); }
__COCL_BUILTIN double copysign(double magnitude, float sign) { return copysign(magnitude, double{sign}); }
__COCL_BUILTIN float fma(float x, float y, float z) { return fmaf(x, y, z); }
__COCL_BUILTIN double pow(double x, int y) { return pow(x, static_cast<double>(y)); }

// Clang declares these for each side apart.
#define __COCL_ALLOCATOR __COCL_INLINE __attribute__((device))
__COCL_ALLOCATOR void* operator new(size_t bytes) { return malloc(bytes == 0 ? 1 : bytes); }
__COCL_ALLOCATOR void* operator new[](size_t bytes) { return operator new(bytes); }
__COCL_ALLOCATOR void operator delete(void* block) noexcept { free(block); }
__COCL_ALLOCATOR void operator delete[](void* block) noexcept { free(block); }
__COCL_ALLOCATOR void operator delete(void* block, size_t) noexcept { free(block); }
__COCL_ALLOCATOR void operator delete[](void* block, size_t) noexcept { free(block); }
#undef __COCL_ALLOCATOR
__COCL_INLINE __device__ void* operator new(size_t, void* place) noexcept { return place; }
__COCL_INLINE __device__ void* operator new[](size_t, void* place) noexcept { return place; }
__COCL_INLINE __device__ void operator delete(void*, void*) noexcept {}
__COCL_INLINE __device__ void operator delete[](void*, void*) noexcept {}

namespace std {

#ifdef __cpp_aligned_new
enum class align_val_t : size_t {};
#endif

#ifdef __NV_BUILTIN_MOVE_FORWARD
template <class T>
constexpr typename __cocl_std::remove_reference<T>::type&& move(T&& value) noexcept {
  return static_cast<typename __cocl_std::remove_reference<T>::type&&>(value);
}
template <class T>
constexpr T&& forward(typename __cocl_std::remove_reference<T>::type& value) noexcept {
  return static_cast<T&&>(value);
}
template <class T>
constexpr T&& forward(typename __cocl_std::remove_reference<T>::type&& value) noexcept {
  return static_cast<T&&>(value);
}
#endif

#ifdef __NV_BUILTIN_INITIALIZER_LIST
template <class T>
class initializer_list {
 public:
  using value_type = T;
  using reference = const T&;
  using const_reference = const T&;
  using size_type = size_t;
  using iterator = const T*;
  using const_iterator = const T*;

  constexpr initializer_list() noexcept : first_(nullptr), size_(0) {}
  constexpr const T* begin() const noexcept { return first_; }
  constexpr const T* end() const noexcept { return first_ + size_; }
  constexpr size_t size() const noexcept { return size_; }

 private:
  const T* first_;
  size_t size_;
};
#endif

}  // namespace std

// NVIDIA's NVRTC has no offsetof, so programs compute it from a null pointer, which is a constant there. Clang agrees
// only in a branch of __builtin_constant_p. A program's own offsetof replaces this one.
#define offsetof(type, member) __builtin_offsetof(type, member)
extern __attribute__((device)) int __cocl_unknown;
#define static_assert(...) static_assert(__builtin_constant_p(__cocl_unknown) ? true : __VA_ARGS__)

#ifdef NDEBUG
#define assert(...) ((void)0)
#else
#define assert(...) \
  ((__VA_ARGS__) ? (void)0 : __cocl_assert_fail(#__VA_ARGS__, __FILE__, __LINE__, __PRETTY_FUNCTION__))
#endif
