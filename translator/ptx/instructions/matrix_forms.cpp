#include "translator/ptx/instructions/matrix_forms.h"

#include <map>

#include "translator/ptx/instructions/opcodes.h"
#include "translator/ptx/instructions/special_registers.h"

namespace cocl::ptx {
namespace {

constexpr Type kF16{Type::Kind::Half, 16};

// Sparsity keeps two of every four units, and four bits of metadata say which. A unit is 16 bits for floats, and 8 for
// integers. Gives the two dense words that one sparse word stands for.
Value expandWord(const Value& word, const Value& metadata, Type unit) {
  Value dense = word.builder->constant(kU64, 0);
  for (int index = 0; index < 32 / unit.bits; ++index) {
    const Value place = (metadata >> 2 * index & 3) + index / 2 * 4;
    dense = dense | word.part(unit, index).to(kU64) << (place * unit.bits).to(kU64);
  }
  return dense;
}

// Lane t of a quad holds the words t and 4 + t of a column, and gets the words 2t and 2t + 1.
Values neighbouringWords(Operation& operation, const Value& low, const Value& high) {
  const Value lane = laneIndex(operation.builder()), isEven = (lane & 1) == 0, wantsLow = (lane & 2) == 0;
  const Value source = (lane & ~3U) + (lane & 1) * 2 + (lane >> 1 & 1);
  const Value first = shuffle(operation, select(isEven, low, high), source);
  const Value second = shuffle(operation, select(isEven, high, low), source ^ 1);
  return {select(wantsLow, first, second), select(wantsLow, second, first)};
}

// A factor of Volta's product, as eight lines of depth 4: the rows of A or the columns of B. Each of the eight lanes of
// a quad pair holds either one line, or one depth of the four lines in its half.
class QuadPairFactor {
 public:
  QuadPairFactor(Operation& operation, size_t operand, bool holdsLines)
      : operation_(operation), words_(operation.readVector(operand, kU32, 2)), holdsLines_(holdsLines) {}

  // Calls whose lines are equal pass the same `lineKey`, and those whose lines are in one half the same `halfKey`.
  Value at(const Value& line, int depth, int lineKey, int halfKey) {
    if (holdsLines_) return widen(heldBy(line, lineKey).part(kF16, depth));
    const Value held = heldBy((line & 4) + depth, halfKey * 4 + depth);
    return widen((held >> ((line & 3) * 16).to(kU64)).part(kF16, 0));
  }

 private:
  const Value& heldBy(const Value& member, int key) {
    if (!fetched_.contains(key)) {
      const Value lane = (laneIndex(operation_.builder()) & 12) + (member & 3) + (member & 4) * 4;
      fetched_[key] = join({shuffle(operation_, words_[0], lane), shuffle(operation_, words_[1], lane)});
    }
    return fetched_[key];
  }

  Operation& operation_;
  Values words_;
  bool holdsLines_;
  std::map<int, Value> fetched_;
};

}  // namespace

// A lane's sparse word becomes two neighbouring dense ones, where a dense product expects two that are four apart. The
// order along the depth does not matter, so B is brought into the same one.
std::vector<DenseFactors> expandSparseFactors(Operation& operation, int elementBits, int depth) {
  const int parts = depth * elementBits / 256;
  const Values a = operation.readVector(1, kU32, 2 * parts), b = operation.readVector(2, kU32, 2 * parts);
  const Value metadata = operation.read(4, kU32);
  // For floats, one lane of a quad has a part's metadata for both its rows. For integers, each row has a lane.
  const bool isFloat = elementBits >= 16;
  const int suppliers = isFloat ? parts : 2 * parts;
  const uint64_t selector = operation.readConstant(5);
  if (selector >= 4U / suppliers) throw Error("the sparsity selector is out of range");
  const Value lane = laneIndex(operation.builder());
  Values supplied;
  for (int i = 0; i < suppliers; ++i)
    supplied.push_back(shuffle(operation, metadata, (lane & ~3U) + selector * suppliers + i));

  std::vector<DenseFactors> factors;
  for (int part = 0; part < parts; ++part) {
    Values rows;
    for (const int row : {0, 1}) {
      const Value own =
          isFloat ? supplied[part] >> (lane & 3) * 4 + 16 * row : supplied[2 * part + row] >> (lane & 3) * 8;
      rows.push_back(expandWord(a[2 * part + row], own, isFloat ? kU16 : kU8));
    }
    factors.push_back(
        {.a = {rows[0].part(kU32, 0), rows[1].part(kU32, 0), rows[0].part(kU32, 1), rows[1].part(kU32, 1)},
         .b = neighbouringWords(operation, b[2 * part], b[2 * part + 1])});
  }
  return factors;
}

// The warp makes four products. Lanes 4q to 4q + 3 and the four that are 16 further on make product q.
void multiplyInQuadPairs(Operation& operation) {
  operation.requireOneOf("m8n8k4");
  QuadPairFactor a(operation, 1, operation.requireOneOf("row col") == "row");
  QuadPairFactor b(operation, 2, operation.requireOneOf("row col") == "col");
  const std::string accumulator = operation.requireOneOf("f16 f32");
  for (const std::string& type : {std::string("f16"), std::string("f16"), accumulator}) operation.requireOneOf(type);
  const bool wide = accumulator == "f32";
  const Values addends = operation.readVector(3, kU32, wide ? 8 : 4);

  const Value lane = laneIndex(operation.builder()), half = lane >> 4;
  Values sums;
  for (int i = 0; i < 8; ++i) {
    const Value row = half * 4 + (wide ? (lane & 1) + (i & 2) : lane & 3);
    const Value column = wide ? (lane & 2) + (i & 5) : operation.builder().constant(kU32, i);
    Value sum = wide ? addends[i].as(kF32) : widen(addends[i / 2].part(kF16, i % 2));
    for (int depth = 0; depth < 4; ++depth) {
      const Value left = a.at(row, depth, wide ? i & 2 : 0, 0);
      sum = sum + left * b.at(column, depth, wide ? i & 5 : i, i / 4);
    }
    sums.push_back(wide ? sum : narrow(sum, kF16));
  }
  Values words;
  for (int i = 0; i < 8; i += wide ? 1 : 2) words.push_back(wide ? sums[i].as(kU32) : join({sums[i], sums[i + 1]}));
  operation.writeVector(0, words);
}

}  // namespace cocl::ptx
