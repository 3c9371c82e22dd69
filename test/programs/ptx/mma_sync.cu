// mma.sync with the layouts that the PTX manual gives, ldmatrix and movmatrix.
#include "check.h"
#include "matrices.h"

// Each lane has this many 32-bit words for each of A, B, C and D.
constexpr int kWords = 4;

#define ONE_A "{%4}"
#define TWO_A "{%4, %5}"
#define FOUR_A "{%4, %5, %6, %7}"
#define ONE_B "{%8}"
#define TWO_B "{%8, %9}"
#define MMA2(form, a, b) "mma.sync.aligned." form " {%0, %1}, " a ", " b ", {%0, %1};"
#define MMA4(form, a, b) "mma.sync.aligned." form " {%0, %1, %2, %3}, " a ", " b ", {%0, %1, %2, %3};"

#define PRODUCTS(X)                                                                                                 \
  X(F16, F16, F32, 16, 16, MMA4("m16n8k16.row.col.f32.f16.f16.f32", FOUR_A, TWO_B))                                 \
  X(F16, F16, F16, 16, 8, MMA2("m16n8k8.row.col.f16.f16.f16.f16", TWO_A, ONE_B))                                    \
  X(Bf16, Bf16, F32, 16, 16, MMA4("m16n8k16.row.col.f32.bf16.bf16.f32", FOUR_A, TWO_B))                             \
  X(F32, F32, F32, 16, 8, MMA4("m16n8k8.row.col.f32.tf32.tf32.f32", FOUR_A, TWO_B))                                 \
  X(S8, U8, S32, 16, 32, MMA4("m16n8k32.row.col.satfinite.s32.s8.u8.s32", FOUR_A, TWO_B))                           \
  X(U4, S4, S32, 8, 32, MMA2("m8n8k32.row.col.s32.u4.s4.s32", ONE_A, ONE_B))                                        \
  X(B1, B1, S32, 16, 256, MMA4("m16n8k256.row.col.s32.b1.b1.s32.and.popc", FOUR_A, TWO_B))                          \
  X(F64, F64, F64, 8, 4,                                                                                            \
    "{ .reg .f64 a, b, c<2>; mov.b64 a, {%4, %5}; mov.b64 b, {%8, %9}; mov.b64 c0, {%0, %1}; mov.b64 c1, {%2, %3};" \
    "mma.sync.aligned.m8n8k4.row.col.f64.f64.f64.f64 {c0, c1}, {a}, {b}, {c0, c1};"                                 \
    "mov.b64 {%0, %1}, c0; mov.b64 {%2, %3}, c1; }")

// NOLINTBEGIN(bugprone-macro-parentheses): an asm statement takes its text only as a plain literal
__global__ void multiply(int which, const uint4* as, const uint4* bs, uint4* cs) {
  const uint4 a = as[threadIdx.x], b = bs[threadIdx.x];
  uint4 c = cs[threadIdx.x];
#define RUN(aFormat, bFormat, cFormat, m, k, text)                              \
  if (which-- == 0) {                                                           \
    asm volatile(text                                                           \
                 : "+r"(c.x), "+r"(c.y), "+r"(c.z), "+r"(c.w)                   \
                 : "r"(a.x), "r"(a.y), "r"(a.z), "r"(a.w), "r"(b.x), "r"(b.y)); \
    cs[threadIdx.x] = c;                                                        \
    return;                                                                     \
  }
  PRODUCTS(RUN)
}
// NOLINTEND(bugprone-macro-parentheses)

void checkProduct(int which, const Product& p) {
  Packed a, b, c, d;
  const int run = std::max(1, 32 / bitsOf(p.a)), rowTiles = p.m / 8;
  for (int lane = 0; lane < 32; ++lane) {
    const int group = lane / 4, member = lane % 4;
    const auto slot = [&](Format format, int index) { return lane * kWords * 32 / bitsOf(format) + index; };
    for (int i = 0; i < p.m * p.k / 32; ++i) {
      const int row = group + i / run % rowTiles * 8, column = (i / run / rowTiles * 4 + member) * run + i % run;
      a.set(p.a, slot(p.a, i), elementAt(p.a, 1, row, column));
    }
    for (int i = 0; i < p.k * p.n / 32; ++i) {
      b.set(p.b, slot(p.b, i), elementAt(p.b, 2, (i / run * 4 + member) * run + i % run, group));
    }
    for (int i = 0; i < p.m * p.n / 32; ++i) {
      c.set(p.c, slot(p.c, i), elementAt(p.c, 3, group + i / 2 * 8, member * 2 + i % 2));
      d.set(p.d, slot(p.d, i), p.resultAt(group + i / 2 * 8, member * 2 + i % 2));
    }
  }
  const auto upload = [](const Packed& packed) { return reinterpret_cast<uint4*>(to_device(packed.words)); };
  uint4* result = upload(c);
  multiply<<<1, 32>>>(which, upload(a), upload(b), result);
  const bool right = to_host(reinterpret_cast<uint64_t*>(result), d.words.size()) == d.words;
  if (!right) std::printf("product %d is wrong\n", which);
  CHECK(right);
}

struct Loaded {
  unsigned plain[4], transposed[2], moved;
};

// Element (row, column) of matrix i is 100 i + 10 row + column, and the rows lie in reverse order.
__global__ void loadMatrices(Loaded* loaded) {
  __shared__ __align__(16) unsigned short rows[2][32][8];
  const unsigned lane = threadIdx.x % 32;
  unsigned short* row = rows[threadIdx.x / 32][31 - lane];
  for (int column = 0; column < 8; ++column) row[column] = lane / 8 * 100 + lane % 8 * 10 + column;
  __syncwarp();
  Loaded l;
  asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0, %1, %2, %3}, [%4];"
               : "=r"(l.plain[0]), "=r"(l.plain[1]), "=r"(l.plain[2]), "=r"(l.plain[3])
               : "r"(static_cast<unsigned>(__cvta_generic_to_shared(row)))
               : "memory");
  asm volatile("ldmatrix.sync.aligned.m8n8.x2.trans.b16 {%0, %1}, [%2];"
               : "=r"(l.transposed[0]), "=r"(l.transposed[1])
               : "l"(row)
               : "memory");
  asm volatile("movmatrix.sync.aligned.m8n8.trans.b16 %0, %1;" : "=r"(l.moved) : "r"(l.plain[3]));
  loaded[threadIdx.x] = l;
}

void checkLoads() {
  Loaded* deviceLoaded = device_array<Loaded>(64);
  loadMatrices<<<1, 64>>>(deviceLoaded);
  const auto loaded = to_host(deviceLoaded, 64);
  for (unsigned t = 0; t < 64; ++t) {
    const unsigned group = t % 32 / 4, pair = t % 4 * 2;
    const auto plain = [&](unsigned i) { return (100 * i + 10 * group + pair) * 0x10001 + 0x10000; };
    const auto transposed = [&](unsigned i) { return (100 * i + 10 * pair + group) * 0x10001 + 0xA0000; };
    for (unsigned i = 0; i < 4; ++i) CHECK(loaded[t].plain[i] == plain(i));
    for (unsigned i = 0; i < 2; ++i) CHECK(loaded[t].transposed[i] == transposed(i));
    CHECK(loaded[t].moved == transposed(3));
  }
}

int main() {
  int which = 0;
#define CHECK_PRODUCT(a, b, c, m, k, text) checkProduct(which++, {Format::a, Format::b, Format::c, Format::c, m, 8, k});
  PRODUCTS(CHECK_PRODUCT)
  checkLoads();
  return finish();
}
