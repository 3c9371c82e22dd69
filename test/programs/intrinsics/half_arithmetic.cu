// Halves and bfloat16, alone and in pairs, give the bits of the host's code, which small_floats.cu checks. The operands
// are those on which a device's short cuts would fail.
// also with: COCL_PROFILE=portable
// oclgrind:
#include <cuda_bf16.h>
#include <cuda_fp16.h>

#include <string>

#include "on_device.h"

constexpr int kOperations = 7;

struct Results {
  unsigned short singles[kOperations];
  unsigned pairs[kOperations];
};

template <class Single, class Pair>
struct Compute {
  __host__ __device__ Results operator()(uint3 in) const {
    const Single a = fromBits<Single>(in.x), b = fromBits<Single>(in.y), c = fromBits<Single>(in.z);
    const Pair x = fromBits<Pair>(in.x), y = fromBits<Pair>(in.y), z = fromBits<Pair>(in.z);
    const Single singles[] = {
        __hfma(a, b, c), __hadd_rn(__hmul_rn(a, b), c), __hadd(a, c), __hsub(a, c), __hmul(a, b), __hmin(a, b),
        __hmax(a, b)};
    const Pair pairs[] = {
        __hfma2(x, y, z), __hadd2_rn(__hmul2_rn(x, y), z), __hadd2(x, z), __hsub2(x, z), __hmul2(x, y), __hmin2(x, y),
        __hmax2(x, y)};
    Results results{};
    for (int i = 0; i < kOperations; ++i) results.singles[i] = bitsOf(singles[i]), results.pairs[i] = bitsOf(pairs[i]);
    return results;
  }
};

template <class Single>
float widen(unsigned bits) {
  return fromBits<Single>(bits);
}

// Operands for which a * b + c gives another result if it is first rounded to float.
template <class Single>
std::vector<uint3> roundingTwiceFails() {
  std::vector<uint3> found;
  while (found.size() < 200) {
    const unsigned a = randomBits() & 0xFFFF, b = randomBits() & 0xFFFF, c = randomBits() & 0xFFFF;
    const Single twice(std::fma(widen<Single>(a), widen<Single>(b), widen<Single>(c)));
    const Single once = __hfma(fromBits<Single>(a), fromBits<Single>(b), fromBits<Single>(c));
    if (bitsOf(once) != bitsOf(twice)) found.push_back({a, b, c});
  }
  return found;
}

template <class Single, class Pair>
void checkFormat(unsigned infinity, std::vector<uint3> cases) {
  for (const uint3 hard : roundingTwiceFails<Single>()) cases.push_back(hard);
  const unsigned edges[] = {
      0,     0x8000, 1, 0x8003, unsigned(bitsOf(Single(1.5F))), infinity - 1, infinity, infinity | 0x8000, infinity + 1,
      0xFFFF};
  for (unsigned a : edges) {
    for (unsigned b : edges) {
      for (unsigned c : edges) cases.push_back({a, b, c});
    }
  }
  // Each case takes either side of a pair, beside any operands at all.
  std::vector<uint3> inputs;
  for (const uint3 one : cases) {
    const auto beside = [](unsigned bits, int shift) {
      return bits << shift | unsigned(randomBits() & 0xFFFF) << (16 - shift);
    };
    for (int shift : {0, 16}) inputs.push_back({beside(one.x, shift), beside(one.y, shift), beside(one.z, shift)});
  }
  // A device's own instructions give its own NaN.
  const char* profile = getenv("COCL_PROFILE");
  const bool nanIsCudas = profile != nullptr && std::string(profile) == "portable";
  const auto same = [&](unsigned got, unsigned want) {
    return got == want || (!nanIsCudas && (got & 0x7FFF) > infinity && want == 0x7FFF);
  };
  const auto results = onDevice<Results>(inputs, Compute<Single, Pair>{});
  for (size_t i = 0; i < inputs.size(); ++i) {
    const Results want = Compute<Single, Pair>{}(inputs[i]);
    for (int k = 0; k < kOperations; ++k) {
      const unsigned single = results[i].singles[k], pair = results[i].pairs[k];
      const bool right = same(single, want.singles[k]) && same(pair & 0xFFFF, want.pairs[k] & 0xFFFF) &&
                         same(pair >> 16, want.pairs[k] >> 16);
      if (!right)
        std::printf("operation %d of %08x %08x %08x gives %04x and %08x\n", k, inputs[i].x, inputs[i].y, inputs[i].z,
                    single, pair);
      CHECK(right);
    }
  }
}

int main() {
  // The product is 2^-25 (1 - 2^-20), so a float puts the sum halfway between two subnormals.
  checkFormat<__half, __half2>(0x7C00, {{0x0BFE, 0x8801, 0x03FF}, {0x0BFE, 0x0801, 0x0201}});
  checkFormat<__nv_bfloat16, __nv_bfloat162>(0x7F80, {});
  return finish();
}
