// Integer operations keep their width and signedness: 64- and 128-bit arithmetic, narrow
// wrap-around, bool loads, saturation and the bit-manipulation intrinsics.
// oclgrind:
// also with: COCL_SPECIALIZE=always
#include <algorithm>
#include <climits>
#include "check.h"
using i64 = long long;
using u64 = unsigned long long;
struct Input {
  i64 a, b;
  bool negate;
};
struct Result {
  i64 quot, rem, floor, sar, hi, wide_quot, narrow, chosen;
  u64 uquot, shr, uhi, rotated, reversed;
  int hi32, popc, clz, ffs;
  unsigned perm, funnel, sat;
};

__global__ void evaluate(const Input* in, Result* out) {
  const i64 a = in[blockIdx.x].a, b = in[blockIdx.x].b;
  const int s = b & 63;
  Result& r = out[blockIdx.x];
  r.quot = a / b;
  r.rem = a % b;
  r.floor = a / b - (a % b != 0 && (a < 0) != (b < 0));
  r.uquot = u64(a) / u64(b);
  r.sar = a >> s;
  r.shr = u64(a) >> s;
  r.hi = __mul64hi(a, b);
  r.uhi = __umul64hi(a, b);
  r.hi32 = __mulhi(int(a), int(b));
  r.wide_quot = i64(__int128(a) * 1000003 / b);
  r.narrow = (signed char)((signed char)a * (signed char)b) + 1000 * short(short(a) + short(b));
  r.chosen = in[blockIdx.x].negate ? -a : a;
  r.rotated = u64(a) << s | u64(a) >> (-s & 63);
  r.reversed = __brevll(a);
  r.popc = __popcll(a);
  r.clz = __clzll(a);
  r.ffs = __ffsll(a);
  r.perm = __byte_perm(unsigned(a), unsigned(u64(a) >> 32), b & 0x7777);
  r.funnel = __funnelshift_l(unsigned(a), unsigned(u64(a) >> 32), s);
  r.sat = __vaddus4(unsigned(a), unsigned(b));
}

int main() {
  const i64 values[] = {0,
                        1,
                        -1,
                        7,
                        -7,
                        64,
                        127,
                        -128,
                        32767,
                        INT_MIN,
                        0xFFFFFFFFll,
                        1ll << 40,
                        -0x123456789ABCDEFll,
                        0x7E5D3C1BA0F98765ll,
                        LLONG_MAX,
                        -LLONG_MAX};
  std::vector<Input> in;
  for (i64 a : values)
    for (i64 b : values)
      if (b) in.push_back({a, b, in.size() % 3 == 0});
  Result* out = device_array<Result>(in.size());
  evaluate<<<in.size(), 1>>>(to_device(in), out);
  const auto got = to_host(out, in.size());
  for (size_t i = 0; i < in.size(); ++i) {
    const i64 a = in[i].a, b = in[i].b;
    const u64 ua = a, ub = b;
    const int s = b & 63;
    const Result& r = got[i];
    CHECK(r.quot == a / b && r.rem == a % b && r.uquot == ua / ub);
    const __int128 modulus = (__int128(a % b) + b) % b;
    CHECK(r.floor == (a - modulus) / b);
    CHECK(r.sar == a >> s && r.shr == ua >> s);
    CHECK(r.hi == i64(__int128(a) * b >> 64) && r.uhi == u64((unsigned __int128)ua * ub >> 64));
    CHECK(r.hi32 == i64(int(a)) * int(b) >> 32);
    CHECK(r.wide_quot == i64(__int128(a) * 1000003 / b));
    CHECK(r.narrow == (signed char)(ua * ub) + 1000 * short(ua + ub));
    CHECK(r.chosen == (i % 3 ? a : -a));
    u64 rotated = 0, reversed = 0;
    for (int k = 0; k < 64; ++k) rotated |= (ua >> k & 1) << (k + s) % 64, reversed |= (ua >> k & 1) << (63 - k);
    CHECK(r.rotated == rotated && r.reversed == reversed);
    CHECK(r.popc == __builtin_popcountll(ua) && r.clz == (a ? __builtin_clzll(ua) : 64) && r.ffs == __builtin_ffsll(a));
    CHECK(r.funnel == unsigned(ua << (s & 31) >> 32));
    for (int k = 0; k < 4; ++k) {
      CHECK((r.perm >> 8 * k & 255) == (ua >> 8 * (ub >> 4 * k & 7) & 255));
      CHECK((r.sat >> 8 * k & 255) == std::min<u64>(255, (ua >> 8 * k & 255) + (ub >> 8 * k & 255)));
    }
  }
  return finish();
}
