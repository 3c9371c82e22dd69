// The C++ face of the device library: overloads, promotions, complex numbers, host forms and a program's own versions.
// flags: --expt-relaxed-constexpr
#include <cuComplex.h>
#include <math_constants.h>

#include <algorithm>
#include <complex>

#include "check.h"

// nvcc lets a program define these itself.
__device__ float rhypotf(float, float) { return 42; }
__device__ int __mul24(int, int) { return 43; }

template <class T>
__device__ auto sumType(T) -> decltype(std::declval<T>() + 1.0F);

// clang-format off
#define FACTS(F)                                                                                                   \
  F(__viaddmax_s16x2_relu(0x7FFF0001, 0x10000 + one, 0xFFFF0001) == 2) F(__vimin3_u32(3, -one, 2) == 2)            \
  F(__vimax3_u16x2(0x80000001, one + 1, 0x10000) == 0x80000002) F(__vimin_s32_relu(one, -5) == 0)                  \
  F(min(-one, 2U) == 2U) F(max(1L << 40, long(one)) == 1L << 40) F(max(0.5F, one * 0.75) == 0.75)                  \
  F(min(NAN, float(one)) == 1) F(umin(one, 0) == 0) F(llmax(one, -1) == 1) F(abs(-one * (1LL << 40)) == 1LL << 40) \
  F(abs(-0.5F * one) == 0.5F) F(std::abs(long(-one)) == 1) F(sqrt(16 * one) == 4) F(pow(2.0F * one, 3) == 8)       \
  F(std::floor(2.5 * one) == 2) F(isinf(INFINITY* one)) F(std::signbit(-0.0F * one))                               \
  F(near(rsqrtf(4.0F * one), 0.5)) F(near(rcbrt(8.0 * one), 0.5)) F(near(sinpi(one / 6.0), 0.5))                   \
  F(near(cospi(one / 3.0F), 0.5)) F(near(erf(erfinv(0.9 * one)), 0.9))                                             \
  F(near(erfc(erfcinv(1e-30 * one)) * 1e30, 1)) F(near(normcdf(normcdfinv(0.2 * one)), 0.2))                       \
  F(near(erfcx(25.0 * one), 0.02254957243))                                                                        \
  F(near(cuCabs(cuCdiv(make_cuDoubleComplex(3e200, 4e200), make_cuDoubleComplex(0, one * 1e200))), 5))             \
  F(cuCimagf(cuCmulf(make_cuComplex(one, 2), cuConjf(make_cuComplex(3, 4)))) == 2)
#define DEVICE_FACTS(F)                                                                                             \
  F(rhypotf(one, 1) == 42) F(__mul24(one, one) == 43) F(sizeof(sumType(one)) == 4) F(sizeof(sin(1.0F)) == 4)        \
  F(sizeof(pow(1.0F, 2)) == 8) F(sizeof(rsqrt(1.0F)) == 4) F(near(normf(3, vector), 3))                             \
  F(near(rnormf(3, vector), 1 / 3.0)) F(__ldg(vector + 1) + __ldcv(vector + 2) + __ldcs(vector) == 5)               \
  F(__isGlobal(vector) && !__isShared(vector)) F(__double2hiint(__hiloint2double(one, -1)) == 1) F(clockAdvances()) \
  F(__float_as_uint(CUDART_NAN_F) == 0x7FFFFFFF) F(orderedAtomicsWork(one))
// clang-format on

__host__ __device__ bool near(double got, double want) { return fabs(got - want) < 1e-6; }

__device__ bool clockAdvances() {
  const long long start = clock64();
  while (clock64() - start < 1000) __nanosleep(10);
  return clock64() > start;
}

__device__ bool orderedAtomicsWork(int one) {
  __shared__ int cell;
  __nv_atomic_store_n(&cell, one, __NV_ATOMIC_RELEASE, __NV_THREAD_SCOPE_BLOCK);
  __nv_atomic_max(&cell, 5, __NV_ATOMIC_RELAXED, __NV_THREAD_SCOPE_BLOCK);
  int seen = 0;
  const bool swapped = __nv_atomic_compare_exchange_n(&cell, &seen, 9, false, __NV_ATOMIC_ACQ_REL, __NV_ATOMIC_ACQUIRE,
                                                      __NV_THREAD_SCOPE_BLOCK);
  __nv_atomic_thread_fence(__NV_ATOMIC_SEQ_CST, __NV_THREAD_SCOPE_DEVICE);
  return !swapped && seen == 5 && __nv_atomic_fetch_sub(&cell, 2, __NV_ATOMIC_RELAXED, __NV_THREAD_SCOPE_BLOCK) == 5 &&
         __nv_atomic_load_n(&cell, __NV_ATOMIC_ACQUIRE, __NV_THREAD_SCOPE_BLOCK) == 3;
}

#define STORE(fact) *facts++ = fact;
#define NAME(fact) #fact,
__global__ void state(int one, const float* vector, char* facts){FACTS(STORE) DEVICE_FACTS(STORE)}
#ifdef __clang__
// Products of infinities take the compiler's own routines. nvcc has no std::complex on the device.
__global__ void complexNumbers(float one, char* facts) {
  using Complex = std::complex<float>;
  const Complex z(3 * one, 4), infinite(INFINITY * one, NAN);
  STORE(z * z == Complex(-7, 24) && z / Complex(0, 2) == Complex(2, -1.5F) && near(abs(z), 5))
  STORE(isinf((infinite * z).real()) && isinf((z / Complex(0 * one, 0)).real()) && z / infinite == Complex(0, 0))
  STORE(near(exp(std::complex<double>(0, CUDART_PI * one)).real(), -1))
}
#endif

int main() {
  const char* names[] = {FACTS(NAME) DEVICE_FACTS(NAME)};
  char* facts = device_array<char>(std::size(names));
  state<<<1, 1>>>(1, to_device(std::vector<float>{1, 2, 2}), facts);
  const char** name = names;
  for (char fact : to_host(facts, std::size(names))) record_check(fact == 1, *name++, __FILE__, __LINE__);
#ifdef __clang__
  complexNumbers<<<1, 1>>>(1, facts);
  for (char fact : to_host(facts, 3)) CHECK(fact == 1);
#endif

  const int one = 1;
#define CHECK_ON_HOST(fact) CHECK(fact);
  FACTS(CHECK_ON_HOST)

  // Host code can still pass a C function by name.
  float root = 9;
  std::transform(&root, &root + 1, &root, sqrtf);
  CHECK(root == 3);
  return finish();
}
