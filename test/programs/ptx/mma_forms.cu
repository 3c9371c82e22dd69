// mma.sp, and Volta's mma.m8n8k4 on halves.
#include "check.h"
#include "matrices.h"

// The words of one lane.
struct Lane {
  unsigned a[4], b[4], c[8], metadata;
};

#define C2 "{%0, %1}"
#define C4 "{%0, %1, %2, %3}"
#define C8 "{%0, %1, %2, %3, %4, %5, %6, %7}"
#define AB2 ", {%8, %9}, {%12, %13}, "
#define AB4 ", {%8, %9, %10, %11}, {%12, %13, %14, %15}, "
#define SPARSE(form, ab, c, selector) "mma.sp.sync.aligned." form " " c ab c ", %16, " #selector ";"
#define VOLTA(form, c) "mma.sync.aligned.m8n8k4." form " " c AB2 c ";"

#define SPARSE_PRODUCTS(X)                                                      \
  X(F16, F16, 16, 3, SPARSE("m16n8k16.row.col.f16.f16.f16.f16", AB2, C2, 3))    \
  X(Bf16, F32, 32, 1, SPARSE("m16n8k32.row.col.f32.bf16.bf16.f32", AB4, C4, 1)) \
  X(F32, F32, 16, 0, SPARSE("m16n8k16.row.col.f32.tf32.tf32.f32", AB4, C4, 0))  \
  X(U8, S32, 32, 1, SPARSE("m16n8k32.row.col.s32.u8.u8.s32", AB2, C4, 1))       \
  X(S4, S32, 128, 0, SPARSE("m16n8k128.row.col.s32.s4.s4.s32.satfinite", AB4, C4, 0))
#define VOLTA_PRODUCTS(X)                                       \
  X(F32, true, true, 0, VOLTA("row.col.f32.f16.f16.f32", C8))   \
  X(F32, false, false, 0, VOLTA("col.row.f32.f16.f16.f32", C8)) \
  X(F16, true, false, 0, VOLTA("row.row.f16.f16.f16.f16", C4))

// NOLINTBEGIN(bugprone-macro-parentheses): an asm statement takes its text only as a plain literal
__global__ void multiply(int which, Lane* lanes) {
  Lane l = lanes[threadIdx.x];
#define RUN(first, second, third, fourth, text)                                                                      \
  if (which-- == 0) {                                                                                                \
    asm volatile(text                                                                                                \
                 : "+r"(l.c[0]), "+r"(l.c[1]), "+r"(l.c[2]), "+r"(l.c[3]), "+r"(l.c[4]), "+r"(l.c[5]), "+r"(l.c[6]), \
                   "+r"(l.c[7])                                                                                      \
                 : "r"(l.a[0]), "r"(l.a[1]), "r"(l.a[2]), "r"(l.a[3]), "r"(l.b[0]), "r"(l.b[1]), "r"(l.b[2]),        \
                   "r"(l.b[3]), "r"(l.metadata));                                                                    \
    lanes[threadIdx.x] = l;                                                                                          \
    return;                                                                                                          \
  }
  SPARSE_PRODUCTS(RUN)
  VOLTA_PRODUCTS(RUN)
}
// NOLINTEND(bugprone-macro-parentheses)

void put(unsigned* words, Format format, int index, int value) {
  words[index * bitsOf(format) / 32] |= encode(format, value) << index * bitsOf(format) % 32;
}

void checkResults(int which, const std::vector<Lane>& given, const std::vector<Lane>& wanted) {
  Lane* lanes = to_device(given);
  multiply<<<1, 32>>>(which, lanes);
  const std::vector<Lane> got = to_host(lanes, 32);
  bool right = true;
  for (int lane = 0; lane < 32; ++lane) right &= std::memcmp(got[lane].c, wanted[lane].c, sizeof(Lane::c)) == 0;
  if (!right) std::printf("product %d is wrong\n", which);
  CHECK(right);
}

// The metadata of one group of four units in a row. A tf32 is two units, which stay together.
unsigned keptIn(Format format, int row, int group) {
  constexpr unsigned kPairs[] = {0x4, 0xE, 0x8, 0xC, 0x9, 0xD};
  return kPairs[elementAt(Format::U8, 4, row, group) % (format == Format::F32 ? 2 : 6)];
}

// The column of the dense matrix that a column of the stored one stands for.
int denseColumn(Format format, int row, int column) {
  const int unit = bitsOf(format) >= 16 ? 16 : 8, bit = column * bitsOf(format), group = bit / (2 * unit);
  const int place = keptIn(format, row, group) >> bit / unit % 2 * 2 & 3;
  return ((group * 4 + place) * unit + bit % unit) / bitsOf(format);
}

void checkSparse(int which, Format factor, Format sum, int k, int selector) {
  std::vector<Lane> given(32), wanted(32);
  const int run = 32 / bitsOf(factor), parts = k / run / 8;
  const bool isFloat = bitsOf(factor) >= 16;
  for (int lane = 0; lane < 32; ++lane) {
    const int group = lane / 4, member = lane % 4;
    for (int i = 0; i < 2 * parts * run; ++i) {
      const int word = i / run;
      put(given[lane].a, factor, i,
          elementAt(factor, 1, group + word % 2 * 8, (word / 2 * 4 + member) * run + i % run));
      put(given[lane].b, factor, i, elementAt(factor, 2, (word * 4 + member) * run + i % run, group));
    }
    const int suppliers = isFloat ? parts : 2 * parts, supplier = member - selector * suppliers;
    for (int i = 0; supplier >= 0 && supplier < suppliers && i < 8; ++i) {
      const unsigned kept = isFloat ? keptIn(factor, group + i / 4 * 8, supplier * 4 + i % 4)
                                    : keptIn(factor, group + supplier % 2 * 8, supplier / 2 * 8 + i);
      given[lane].metadata |= kept << 4 * i;
    }
    for (int i = 0; i < 4; ++i) {
      const int row = group + i / 2 * 8, column = member * 2 + i % 2;
      int total = elementAt(sum, 3, row, column);
      put(given[lane].c, sum, i, total);
      for (int j = 0; j < k / 2; ++j)
        total += elementAt(factor, 1, row, j) * elementAt(factor, 2, denseColumn(factor, row, j), column);
      put(wanted[lane].c, sum, i, total);
    }
  }
  checkResults(which, given, wanted);
}

void checkVolta(int which, Format sum, bool aByRows, bool bByColumns) {
  std::vector<Lane> given(32), wanted(32);
  for (int lane = 0; lane < 32; ++lane) {
    const int product = lane / 4 % 4, half = lane / 16 * 4, member = lane % 4;
    const auto a = [&](int row, int k) { return elementAt(Format::F16, 1, product * 8 + row, k); };
    const auto b = [&](int k, int column) { return elementAt(Format::F16, 2, product * 4 + k, column); };
    for (int i = 0; i < 4; ++i) {
      put(given[lane].a, Format::F16, i, aByRows ? a(half + member, i) : a(half + i, member));
      put(given[lane].b, Format::F16, i, bByColumns ? b(i, half + member) : b(member, half + i));
    }
    for (int i = 0; i < 8; ++i) {
      const int row = half + (sum == Format::F32 ? member % 2 + (i & 2) : member);
      const int column = sum == Format::F32 ? (i & 4) + (member & 2) + i % 2 : i;
      int total = elementAt(sum, 3, lane, i);
      put(given[lane].c, sum, i, total);
      for (int k = 0; k < 4; ++k) total += a(row, k) * b(k, column);
      put(wanted[lane].c, sum, i, total);
    }
  }
  checkResults(which, given, wanted);
}

int main() {
  int which = 0;
#define CHECK_SPARSE(factor, sum, k, selector, text) checkSparse(which++, Format::factor, Format::sum, k, selector);
  SPARSE_PRODUCTS(CHECK_SPARSE)
#define CHECK_VOLTA(sum, aByRows, bByColumns, unused, text) checkVolta(which++, Format::sum, aByRows, bByColumns);
  VOLTA_PRODUCTS(CHECK_VOLTA)
  return finish();
}
