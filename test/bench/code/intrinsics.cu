// The functions that AMD's library replaces, for amd_intrinsics.py. Each kernel writes a row of results for each call.
#include <cuda_fp16.h>

template <class T, size_t kCount>
__device__ void writeRows(const T (&results)[kCount], T* rows) {
  for (size_t i = 0; i < kCount; ++i) rows[(i * blockDim.x) + threadIdx.x] = results[i];
}

__global__ void integers(const unsigned* as, const unsigned* bs, const unsigned* cs, unsigned* rows) {
  const unsigned a = as[threadIdx.x], b = bs[threadIdx.x], c = cs[threadIdx.x];
  const unsigned signedDot = __dp4a(static_cast<int>(a), static_cast<int>(b), static_cast<int>(c));
  writeRows({signedDot, __dp4a(a, b, c), __byte_perm(a, b, c), __vsadu4(a, b), __vsads4(a, b)}, rows);
}

// The emulator's minimum and maximum know nothing of zeros and NaN, so `c` has neither.
__global__ void halves(const half2* as, const half2* bs, const half2* cs, half2* rows) {
  const half2 a = as[threadIdx.x], b = bs[threadIdx.x], c = cs[threadIdx.x], other = cs[threadIdx.x ^ 1];
  writeRows(
      {a + b, a - b, a * b, __hfma2(a, b, c), __hadd2_rn(__hmul2_rn(a, b), c), __hmin2(c, other), __hmax2(c, other),
       __hlt2(a, b), half2(a.x + b.y, __hmax(c.y, c.x)), __floats2half2_rn(__low2float(a) * 0.3F, __high2float(b))},
      rows);
}

// An optimiser that saw the casts would turn a round trip into a truncation, which does not clamp.
__global__ void casts(const float* as, float* rows) {
  const float a = as[threadIdx.x];
  const int whole = static_cast<int>(a);
  const unsigned positive = static_cast<unsigned>(a);
  const float results[] = {static_cast<float>(whole >> 16),    static_cast<float>(whole),
                           static_cast<float>(whole & 0xffff), static_cast<float>(positive >> 16),
                           static_cast<float>(positive),       static_cast<float>(positive & 0xffff)};
  writeRows(results, rows);
}

__global__ void floats(const float* as, const float* bs, const float* cs, float* rows) {
  const float a = as[threadIdx.x], b = bs[threadIdx.x], c = cs[threadIdx.x];
  writeRows({expf(a), exp10f(a / 4), exp2f(a * 1.5F), __expf(a), log2f(b), __logf(b), rsqrtf(b), __fdividef(b * 3, b),
             sinf(c), __tanhf(a)},
            rows);
}
