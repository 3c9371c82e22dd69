// Each function of NVIDIA's libdevice has a counterpart of the same type in the device library. One that had none would
// be reported as undefined, or as called with another signature.
// RUN: %cocl --emit=llvm %s | FileCheck %s
// CHECK-DAG: call {{.*}} @erff(
// CHECK-DAG: call {{.*}} @__expf(
// CHECK-DAG: call {{.*}} @__fadd_rz(
// CHECK-DAG: call {{.*}} @__nv_powi(

template <class Result, class... Parameters>
__device__ void call(Result (*function)(Parameters...), char* memory) {
  if constexpr (__is_same(Result, void)) {
    function(*reinterpret_cast<Parameters volatile*>(memory)...);
  } else {
    *reinterpret_cast<volatile Result*>(memory) = function(*reinterpret_cast<Parameters volatile*>(memory)...);
  }
}

#define F(name)                                        \
  {                                                    \
    extern __device__ Type name##_ asm("__nv_" #name); \
    call(name##_, memory);                             \
  }

// clang-format off
__global__ void callAll(char* memory) {
  { using Type = double(double);
    F(acos) F(acosh) F(asin) F(asinh) F(atan) F(atanh) F(cbrt) F(ceil) F(cos) F(cosh) F(cospi) F(cyl_bessel_i0)
    F(cyl_bessel_i1) F(drcp_rd) F(drcp_rn) F(drcp_ru) F(drcp_rz) F(dsqrt_rd) F(dsqrt_rn) F(dsqrt_ru) F(dsqrt_rz)
    F(erf) F(erfc) F(erfcinv) F(erfcx) F(erfinv) F(exp) F(exp10) F(exp2) F(expm1) F(fabs) F(floor) F(j0) F(j1)
    F(lgamma) F(log) F(log10) F(log1p) F(log2) F(logb) F(nearbyint) F(normcdf) F(normcdfinv) F(rcbrt) F(rcp64h)
    F(rint) F(round) F(rsqrt) F(sin) F(sinh) F(sinpi) F(sqrt) F(tan) F(tanh) F(tgamma) F(trunc) F(y0) F(y1) }
  { using Type = double(double, double);
    F(atan2) F(copysign) F(dadd_rd) F(dadd_rn) F(dadd_ru) F(dadd_rz) F(ddiv_rd) F(ddiv_rn) F(ddiv_ru) F(ddiv_rz)
    F(dmul_rd) F(dmul_rn) F(dmul_ru) F(dmul_rz) F(dsub_rd) F(dsub_rn) F(dsub_ru) F(dsub_rz) F(fdim) F(fmax)
    F(fmin) F(fmod) F(hypot) F(nextafter) F(pow) F(remainder) F(rhypot) }
  { using Type = double(double, double, double); F(fma) F(fma_rd) F(fma_rn) F(fma_ru) F(fma_rz) F(norm3d) F(rnorm3d) }
  { using Type = double(double, double, double, double); F(norm4d) F(rnorm4d) }
  { using Type = double(double, double, void*); F(remquo) }
  { using Type = double(double, int); F(ldexp) F(powi) F(scalbn) }
  { using Type = double(double, void*); F(frexp) F(modf) }
  { using Type = double(int); F(int2double_rn) F(uint2double_rn) }
  { using Type = double(int, double); F(jn) F(yn) }
  { using Type = double(int, int); F(hiloint2double) }
  { using Type = double(int, void*); F(norm) F(rnorm) }
  { using Type = double(long long);
    F(ll2double_rd) F(ll2double_rn) F(ll2double_ru) F(ll2double_rz) F(longlong_as_double) F(ull2double_rd)
    F(ull2double_rn) F(ull2double_ru) F(ull2double_rz) }
  { using Type = double(void*); F(nan) }
  { using Type = float(double); F(double2float_rd) F(double2float_rn) F(double2float_ru) F(double2float_rz) }
  { using Type = float(float);
    F(acosf) F(acoshf) F(asinf) F(asinhf) F(atanf) F(atanhf) F(cbrtf) F(ceilf) F(cosf) F(coshf) F(cospif)
    F(cyl_bessel_i0f) F(cyl_bessel_i1f) F(erfcf) F(erfcinvf) F(erfcxf) F(erff) F(erfinvf) F(exp10f) F(exp2f)
    F(expf) F(expm1f) F(fabsf) F(fast_cosf) F(fast_exp10f) F(fast_expf) F(fast_log10f) F(fast_log2f) F(fast_logf)
    F(fast_sinf) F(fast_tanf) F(fast_tanhf) F(floorf) F(frcp_rd) F(frcp_rn) F(frcp_ru) F(frcp_rz) F(frsqrt_rn)
    F(fsqrt_rd) F(fsqrt_rn) F(fsqrt_ru) F(fsqrt_rz) F(j0f) F(j1f) F(lgammaf) F(log10f) F(log1pf) F(log2f) F(logbf)
    F(logf) F(nearbyintf) F(normcdff) F(normcdfinvf) F(rcbrtf) F(rintf) F(roundf) F(rsqrtf) F(saturatef) F(sinf)
    F(sinhf) F(sinpif) F(sqrtf) F(tanf) F(tanhf) F(tgammaf) F(truncf) F(y0f) F(y1f) }
  { using Type = float(float, float);
    F(atan2f) F(copysignf) F(fadd_rd) F(fadd_rn) F(fadd_ru) F(fadd_rz) F(fast_fdividef) F(fast_powf) F(fdimf)
    F(fdiv_rd) F(fdiv_rn) F(fdiv_ru) F(fdiv_rz) F(fmaxf) F(fminf) F(fmodf) F(fmul_rd) F(fmul_rn) F(fmul_ru)
    F(fmul_rz) F(fsub_rd) F(fsub_rn) F(fsub_ru) F(fsub_rz) F(hypotf) F(nextafterf) F(powf) F(remainderf)
    F(rhypotf) }
  { using Type = float(float, float, float);
    F(fmaf) F(fmaf_ieee_rd) F(fmaf_ieee_rn) F(fmaf_ieee_ru) F(fmaf_ieee_rz) F(fmaf_rd) F(fmaf_rn) F(fmaf_ru)
    F(fmaf_rz) F(norm3df) F(rnorm3df) }
  { using Type = float(float, float, float, float); F(norm4df) F(rnorm4df) }
  { using Type = float(float, float, void*); F(remquof) }
  { using Type = float(float, int); F(ldexpf) F(powif) F(scalbnf) }
  { using Type = float(float, void*); F(frexpf) F(modff) }
  { using Type = float(int);
    F(int2float_rd) F(int2float_rn) F(int2float_ru) F(int2float_rz) F(int_as_float) F(uint2float_rd)
    F(uint2float_rn) F(uint2float_ru) F(uint2float_rz) F(uint_as_float) }
  { using Type = float(int, float); F(jnf) F(ynf) }
  { using Type = float(int, void*); F(normf) F(rnormf) }
  { using Type = float(long long);
    F(ll2float_rd) F(ll2float_rn) F(ll2float_ru) F(ll2float_rz) F(ull2float_rd) F(ull2float_rn) F(ull2float_ru)
    F(ull2float_rz) }
  { using Type = float(short); F(half2float) }
  { using Type = float(void*); F(nanf) }
  { using Type = int(double);
    F(double2hiint) F(double2int_rd) F(double2int_rn) F(double2int_ru) F(double2int_rz) F(double2loint)
    F(double2uint_rd) F(double2uint_rn) F(double2uint_ru) F(double2uint_rz) F(ilogb) F(isfinited) F(isinfd)
    F(isnand) F(signbitd) }
  { using Type = int(float);
    F(finitef) F(float2int_rd) F(float2int_rn) F(float2int_ru) F(float2int_rz) F(float2uint_rd) F(float2uint_rn)
    F(float2uint_ru) F(float2uint_rz) F(float_as_int) F(float_as_uint) F(ilogbf) F(isinff) F(isnanf) F(signbitf) }
  { using Type = int(int); F(abs) F(brev) F(clz) F(ffs) F(popc) }
  { using Type = int(int, int);
    F(hadd) F(max) F(min) F(mul24) F(mulhi) F(rhadd) F(uhadd) F(umax) F(umin) F(umul24) F(umulhi) F(urhadd) }
  { using Type = int(int, int, int); F(byte_perm) F(sad) F(usad) }
  { using Type = int(long long); F(clzll) F(ffsll) F(popcll) }
  { using Type = long long(double);
    F(double2ll_rd) F(double2ll_rn) F(double2ll_ru) F(double2ll_rz) F(double2ull_rd) F(double2ull_rn)
    F(double2ull_ru) F(double2ull_rz) F(double_as_longlong) F(llrint) F(llround) }
  { using Type = long long(float);
    F(float2ll_rd) F(float2ll_rn) F(float2ll_ru) F(float2ll_rz) F(float2ull_rd) F(float2ull_rn) F(float2ull_ru)
    F(float2ull_rz) F(llrintf) F(llroundf) }
  { using Type = long long(long long); F(brevll) F(llabs) }
  { using Type = long long(long long, long long); F(llmax) F(llmin) F(mul64hi) F(ullmax) F(ullmin) F(umul64hi) }
  { using Type = short(float); F(float2half_rn) }
  { using Type = void(double, void*, void*); F(sincos) F(sincospi) }
  { using Type = void(float, void*, void*); F(fast_sincosf) F(sincosf) F(sincospif) }
}
