// Runs a table of PTX instructions on awkward inputs, and compares a digest of each one's results with the recorded
// one. The program prints a digest that differs. It also builds with nvcc, so an NVIDIA GPU can say which is right;
// with an argument it prints every result, for comparing the two builds.
//
// Define FORMS(X) as rows X(result kind, digest, "PTX") before including this file. The PTX has these registers:
//   i, j, k   32-bit integers     I, J, K   64-bit integers     n, m   counts below 72     p   a predicate
//   a, b, c   floats              A, B, C   doubles             h, g, e   pairs of 16-bit floats, whose low halves
//   w, d, D, q   the result, by its kind                                  are also x, y, z
#pragma once

#include <cstdint>
#include <cstring>
#include <random>

#include "check.h"

constexpr int kSamples = 2048;

struct Inputs {
  uint64_t wide[6];
  uint32_t words[11];
};

// NaNs of one kind count as equal.
struct Kind {
  int laneBits;
  uint64_t infinity;
};

constexpr Kind kU16{64, ~0ULL}, kU32 = kU16, kU64 = kU16, kPredicate = kU16;
constexpr Kind kF32{32, 0x7F800000}, kF64{64, 0x7FF0000000000000};
constexpr Kind kF16{16, 0x7C00}, kF16x2 = kF16, kBf16{16, 0x7F80}, kBf16x2 = kBf16;

#define RESULT_U16 "cvt.u64.u16 %0, w;"
#define RESULT_U32 "cvt.u64.u32 %0, d;"
#define RESULT_U64 "mov.b64 %0, D;"
#define RESULT_Predicate "selp.b64 %0, 1, 0, q;"
#define RESULT_F32 RESULT_U32
#define RESULT_F64 RESULT_U64
#define RESULT_F16 RESULT_U16
#define RESULT_Bf16 RESULT_U16
#define RESULT_F16x2 RESULT_U32
#define RESULT_Bf16x2 RESULT_U32

static __global__ void runForms(const Inputs* inputs, uint64_t* results) {
  const int sample = blockIdx.x * blockDim.x + threadIdx.x;
  const Inputs in = inputs[sample];
  asm volatile(
      ".reg .b64 I, J, K, A, B, C, D; .reg .b32 i, j, k, a, b, c, h, g, e, n, m, d; .reg .b16 x, y, z, w; .reg .pred "
      "p, q;"
      "mov.b64 I, %0; mov.b64 J, %1; mov.b64 K, %2; mov.b64 A, %3; mov.b64 B, %4; mov.b64 C, %5;"
      "mov.b32 i, %6; mov.b32 j, %7; mov.b32 k, %8; mov.b32 a, %9; mov.b32 b, %10; mov.b32 c, %11;"
      "mov.b32 h, %12; mov.b32 g, %13; mov.b32 e, %14; mov.b32 n, %15; mov.b32 m, %16;"
      "mov.b32 {x, w}, h; mov.b32 {y, w}, g; mov.b32 {z, w}, e; setp.lt.u32 p, n, m;" ::"l"(in.wide[0]),
      "l"(in.wide[1]), "l"(in.wide[2]), "l"(in.wide[3]), "l"(in.wide[4]), "l"(in.wide[5]), "r"(in.words[0]),
      "r"(in.words[1]), "r"(in.words[2]), "r"(in.words[3]), "r"(in.words[4]), "r"(in.words[5]), "r"(in.words[6]),
      "r"(in.words[7]), "r"(in.words[8]), "r"(in.words[9]), "r"(in.words[10]));
  uint64_t* result = results + sample;
#define RUN(kind, digest, text)                     \
  asm volatile(text RESULT_##kind : "=l"(*result)); \
  result += kSamples;
  FORMS(RUN)
}

class InputMaker {
 public:
  Inputs next() {
    Inputs made{};
    for (int i = 0; i < 3; ++i) {
      made.wide[i] = integer(64);
      made.wide[3 + i] = real(64, 11);
      made.words[i] = integer(32);
      made.words[3 + i] = real(32, 8);
      for (const int shift : {0, 16}) made.words[6 + i] |= real(16, below(2) == 0 ? 5 : 8) << shift;
    }
    made.words[9] = below(72);
    made.words[10] = below(72);
    return made;
  }

 private:
  uint64_t below(uint64_t limit) { return random_() % limit; }

  // Any bits, or bits that end in a run, or a number next to a power of two.
  uint64_t integer(int bits) {
    const uint64_t any = random_(), power = uint64_t{1} << below(bits),
                   edge = uint64_t{1} << (bits - 1 - below(4) * bits / 4);
    const uint64_t choices[] = {any,   any,      any & -power,    any % power,
                                power, below(3), edge - below(2), edge * 2 - below(2)};
    const uint64_t chosen = choices[below(8)];
    return (below(4) == 0 ? -chosen : chosen) & ~0ULL >> (64 - bits);
  }

  // With an exponent at one of the ends, or near that of 1, or where another type's range ends.
  uint64_t real(int bits, int exponentBits) {
    const int fractionBits = bits - 1 - exponentBits;
    const uint64_t top = (1U << exponentBits) - 1, one = top / 2;
    const uint64_t choices[] = {0,
                                1,
                                top,
                                top - 1,
                                one - 1,
                                one,
                                one + below(4),
                                one + below(66),
                                one - below(27),
                                one - 126 - below(25),
                                random_(),
                                one + 127};
    const uint64_t exponent = choices[below(12)] & top, fraction = below(6) == 0 ? 0 : integer(fractionBits);
    return below(2) << (bits - 1) | exponent << fractionBits | fraction;
  }

  std::mt19937_64 random_{1};  // NOLINT(bugprone-random-generator-seed): the digests depend on it
};

inline uint64_t withCanonicalNans(uint64_t bits, Kind kind) {
  const uint64_t magnitude = ~0ULL >> (65 - kind.laneBits);
  for (int shift = 0; shift < 64; shift += kind.laneBits) {
    if ((bits >> shift & magnitude) > kind.infinity) bits |= (magnitude << 1 | 1) << shift;
  }
  return bits;
}

inline int checkForms(bool printAll) {
  struct Form {
    Kind kind;
    uint32_t digest;
    const char* text;
  };
#define DESCRIBE(kind, digest, text) {k##kind, digest, text},
  const std::vector<Form> forms = {FORMS(DESCRIBE)};
  std::vector<Inputs> inputs(kSamples);
  InputMaker maker;
  for (Inputs& sample : inputs) sample = maker.next();

  uint64_t* deviceResults = device_array<uint64_t>(forms.size() * kSamples);
  runForms<<<kSamples / 64, 64>>>(to_device(inputs), deviceResults);
  const std::vector<uint64_t> results = to_host(deviceResults, forms.size() * kSamples);
  const uint64_t* result = results.data();
  for (const Form& form : forms) {
    uint64_t state = 0;
    for (int sample = 0; sample < kSamples; ++sample) {
      const uint64_t bits = withCanonicalNans(*result++, form.kind);
      state = (state ^ state >> 29 ^ bits) * 0x9E3779B97F4A7C15 + 1;
      if (printAll) std::printf("%s #%d %llx\n", form.text, sample, static_cast<unsigned long long>(bits));
    }
    const auto digest = static_cast<uint32_t>(state >> 32);
    if (digest != form.digest) std::printf("digest 0x%08X: %s\n", digest, form.text);
    CHECK(digest == form.digest);
  }
  return finish();
}
