// The intrinsics on the bytes and halves of a word agree with a plain loop over the lanes.
// oclgrind: --build-options -cl-opt-disable
#include <algorithm>

#include "on_device.h"

// F(name, a lane's result): x and y are its unsigned operands, s and t its signed ones.
// clang-format off
#define BINARY(F)                                                                                                \
  F(add, x + y) F(sub, x - y) F(addus, std::min(x + y, top)) F(subus, std::max(x - y, 0)) F(addss, clamp(s + t)) \
  F(subss, clamp(s - t)) F(absdiffu, abs(x - y)) F(absdiffs, abs(s - t)) F(haddu, (x + y) / 2)                   \
  F(avgu, (x + y + 1) / 2) F(avgs, (s + t + (s + t < 0 ? -1 : 1)) / 2) F(maxu, std::max(x, y))                   \
  F(minu, std::min(x, y)) F(maxs, std::max(s, t)) F(mins, std::min(s, t)) RELATION(F, eq, x == y)                \
  RELATION(F, ne, x != y) RELATION(F, gtu, x > y) RELATION(F, geu, x >= y) RELATION(F, ltu, x < y)               \
  RELATION(F, leu, x <= y) RELATION(F, gts, s > t) RELATION(F, ges, s >= t) RELATION(F, lts, s < t)              \
  RELATION(F, les, s <= t)
// clang-format on
#define RELATION(F, name, holds) F(cmp##name, -(holds)) F(set##name, holds)
#define UNARY(F) F(neg, -s) F(negss, clamp(-s)) F(abs, abs(s)) F(absss, clamp(abs(s)))
constexpr int kOperations = 39;

struct Results {
  unsigned lanes[kOperations][2];
  unsigned distances[2][2];
  int dots[4];
  unsigned others[7];
};

struct Compute {
  __device__ Results operator()(uint2 v) const {
#define CALL_BINARY(name, ...) {__v##name##2(v.x, v.y), __v##name##4(v.x, v.y)},
#define CALL_UNARY(name, ...) {__v##name##2(v.x), __v##name##4(v.x)},
    const int a = v.x, b = v.y;
    return {{BINARY(CALL_BINARY) UNARY(CALL_UNARY)},
            {CALL_BINARY(sadu, 0) CALL_BINARY(sads, 0)},
            {__dp4a(a, b, 7), int(__dp4a(v.x, v.y, 7U)), __dp2a_lo(a, b, 7), int(__dp2a_hi(v.x, v.y, 7U))},
            {unsigned(__mul24(a, b)), __umul24(a, b), unsigned(__rhadd(a, b)), __uhadd(a, b), __sad(a, b, 7),
             __fns(v.x, v.y % 32, 2), __fns(v.x, v.y % 32, -2)}};
  }
};

int lane(unsigned word, int bits, int index, bool isSigned) {
  const unsigned raised = word << (32 - bits * (index + 1));
  return isSigned ? int(raised) >> (32 - bits) : int(raised >> (32 - bits));
}

unsigned secondSetBit(unsigned word, int position, int step) {
  for (int seen = 0; position >= 0 && position < 32; position += step) {
    seen += word >> position & 1;
    if (seen == 2) return position;
  }
  return ~0U;
}

void check(uint2 v, const Results& got) {
  for (int form = 0; form < 2; ++form) {
    const int bits = 16 >> form, top = (1 << bits) - 1;
    const auto clamp = [&](int value) { return std::clamp(value, -top / 2 - 1, top / 2); };
    unsigned distance = 0, signedDistance = 0;
    for (int i = 0; i < 32 / bits; ++i) {
      const int x = lane(v.x, bits, i, false), y = lane(v.y, bits, i, false);
      const int s = lane(v.x, bits, i, true), t = lane(v.y, bits, i, true);
      int index = 0;
#define COMPARE(name, result) \
  record_check(lane(got.lanes[index++][form], bits, i, false) == ((result) & top), #name, __FILE__, __LINE__);
      BINARY(COMPARE) UNARY(COMPARE);
      distance += abs(x - y), signedDistance += abs(s - t);
    }
    CHECK(got.distances[0][form] == distance && got.distances[1][form] == signedDistance);
  }
  const auto dot = [&](int bits, int first, bool isSigned) {
    int sum = 7;
    for (int i = 0; i < 32 / bits; ++i) sum += lane(v.x, bits, i, isSigned) * lane(v.y, 8, first + i, isSigned);
    return sum;
  };
  CHECK(got.dots[0] == dot(8, 0, true) && got.dots[1] == dot(8, 0, false));
  CHECK(got.dots[2] == dot(16, 0, true) && got.dots[3] == dot(16, 2, false));
  const long long a = int(v.x), b = int(v.y);
  CHECK(got.others[0] == unsigned(1LL * lane(v.x, 24, 0, true) * lane(v.y, 24, 0, true)));
  CHECK(got.others[1] == (v.x & 0xFFFFFF) * (v.y & 0xFFFFFF));
  CHECK(got.others[2] == unsigned((a + b + 1) >> 1) && got.others[3] == (0ULL + v.x + v.y) / 2);
  CHECK(got.others[4] == unsigned(llabs(a - b) + 7));
  CHECK(got.others[5] == secondSetBit(v.x, v.y % 32, 1) && got.others[6] == secondSetBit(v.x, v.y % 32, -1));
}

int main() {
  const auto word = [] {
    const unsigned char edges[] = {0, 0, 1, 0x7F, 0x80, 0x81, 0xFF, 0xFF};
    unsigned bytes = 0;
    for (int i = 0; i < 4; ++i) bytes = bytes << 8 | (randomBits() % 3 ? edges[randomBits() % 8] : randomBits() % 256);
    return bytes;
  };
  std::vector<uint2> inputs;
  while (inputs.size() < 3000) inputs.push_back({word(), word()});
  const auto results = onDevice<Results>(inputs, Compute{});
  for (size_t i = 0; i < inputs.size(); ++i) check(inputs[i], results[i]);
  return finish();
}
