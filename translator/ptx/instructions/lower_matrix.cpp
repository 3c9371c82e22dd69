// The tensor-core instructions. With `target.ptx` they run as written, and otherwise they call library/tensor/.
#include <algorithm>
#include <array>

#include "translator/library/tensor/matrix.h"
#include "translator/ptx/instructions/matrix_forms.h"
#include "translator/ptx/instructions/opcodes.h"
#include "translator/ptx/instructions/special_registers.h"

namespace cocl::ptx {
namespace {

using matrix::Arithmetic;
using matrix::Element;
using matrix::Role;

struct ElementForms {
  std::string_view name;
  Element element;
  std::string_view accumulators;  // of a product of these
  std::string_view mmaShapes;
  std::string_view wmmaShapes;
  std::string_view sparseShapes;
};

constexpr std::string_view kDepth16 = "m16n16k16 m32n8k16 m8n32k16";
constexpr auto kElements = std::to_array<ElementForms>({
    {"b1", Element::B1, "s32", "m8n8k128 m16n8k128 m16n8k256", "m8n8k128", ""},
    {"u4", Element::U4, "s32", "m8n8k32 m16n8k32 m16n8k64", "m8n8k32", "m16n8k64 m16n8k128"},
    {"s4", Element::S4, "s32", "m8n8k32 m16n8k32 m16n8k64", "m8n8k32", "m16n8k64 m16n8k128"},
    {"u8", Element::U8, "s32", "m8n8k16 m16n8k16 m16n8k32", kDepth16, "m16n8k32 m16n8k64"},
    {"s8", Element::S8, "s32", "m8n8k16 m16n8k16 m16n8k32", kDepth16, "m16n8k32 m16n8k64"},
    {"f16", Element::F16, "f16 f32", "m16n8k8 m16n8k16", kDepth16, "m16n8k16 m16n8k32"},
    {"bf16", Element::Bf16, "f32", "m16n8k8 m16n8k16", kDepth16, "m16n8k16 m16n8k32"},
    {"tf32", Element::Tf32, "f32", "m16n8k4 m16n8k8", "m16n16k8", "m16n8k8 m16n8k16"},
    {"f64", Element::F64, "f64", "m8n8k4 m16n8k4 m16n8k8 m16n8k16", "m8n8k4", ""},
    {"f32", Element::F32, "", "", "m16n16k16 m32n8k16 m8n32k16 m16n16k8", ""},
    {"s32", Element::S32, "", "", "m16n16k16 m32n8k16 m8n32k16 m8n8k32 m8n8k128", ""},
});

constexpr std::string_view kFactorTypes = "b1 u4 s4 u8 s8 f16 bf16 tf32 f64";
constexpr std::string_view kAccumulatorTypes = "f16 f32 s32 f64";

const ElementForms& formsOf(std::string_view name) { return *std::ranges::find(kElements, name, &ElementForms::name); }

matrix::Shape takeShape(Operation& operation, std::string_view shapes) {
  const std::string name = operation.requireOneOf(shapes);
  const auto after = [&](char letter) { return std::stoi(name.substr(name.find(letter) + 1)); };
  return {after('m'), after('n'), after('k')};
}

// One operand's registers, and the private array through which they pass to or from the library.
class Fragment {
 public:
  Fragment(Operation& operation, size_t operand, matrix::Shape shape, Role role, Element element)
      : operation_(operation),
        operand_(operand),
        type_(element == Element::F64 ? kU64 : kU32),
        distinct_(shape.wordsPerLane(role, element) * 32 / type_.bits),
        // wmma's half factors take eight registers in every shape, and repeat themselves to fill them.
        registers_(operation.opcode() == "wmma" && element == Element::F16 && role != Role::Accumulator ? 8
                                                                                                        : distinct_),
        words_(operation.builder().array(type_, distinct_)) {}

  [[nodiscard]] const Value& words() const { return words_; }

  [[nodiscard]] const Value& read() const {
    const Values values = operation_.readVector(operand_, type_, registers_);
    for (int i = 0; i < distinct_; ++i) operation_.builder().store(slot(i), values[i]);
    return words_;
  }

  void write() const {
    Values values;
    for (int i = 0; i < registers_; ++i) values.push_back(operation_.builder().load(slot(i % distinct_), type_));
    operation_.writeVector(operand_, values);
  }

 private:
  [[nodiscard]] Value slot(int index) const { return operation_.builder().offset(words_, index * type_.bytes()); }

  Operation& operation_;
  size_t operand_;
  Type type_;
  int distinct_;
  int registers_;
  Value words_;
};

template <class... Constants>
Values withConstants(Values arguments, Constants... constants) {
  Builder& builder = *arguments.front().builder;
  (arguments.push_back(builder.constant(kU32, static_cast<uint64_t>(constants))), ...);
  return arguments;
}

// Without `target.ptx`, a sparse product is a dense one for every 256 bits of its depth.
void multiplySparse(Operation& operation, matrix::Shape shape, std::array<Element, 4> dabc, Arithmetic arithmetic) {
  Builder& builder = operation.builder();
  const auto [d, a, b, c] = dabc;
  if (c != d) throw Error("these types cannot be multiplied");
  const std::vector<DenseFactors> parts = expandSparseFactors(operation, matrix::bitsOf(a), shape.k);
  shape.k /= static_cast<int>(parts.size());
  const auto inArray = [&](const Values& words) {
    const Value array = builder.array(kU32, static_cast<int>(words.size()));
    for (size_t i = 0; i < words.size(); ++i) builder.store(builder.offset(array, i * kU32.bytes()), words[i]);
    return array;
  };
  Values sums = operation.readVector(3, kU32, shape.wordsPerLane(Role::Accumulator, c));
  for (const DenseFactors& part : parts) {
    const Value result = builder.array(kU32, static_cast<int>(sums.size()));
    const Values fragments = {result, inArray(part.a), inArray(part.b), inArray(sums)};
    builder.call("__cocl_matrix_multiply", {},
                 withConstants(fragments, d, a, b, c, shape.m, shape.n, shape.k, arithmetic), Effect::Memory);
    for (size_t i = 0; i < sums.size(); ++i) sums[i] = builder.load(builder.offset(result, i * kU32.bytes()), kU32);
  }
  operation.writeVector(0, sums);
}

void lowerMultiply(Operation& operation) {
  takeWarpWide(operation);
  operation.preferNative({.effect = Effect::Ordered});
  if (operation.has("m8n8k4") && operation.has("f16")) return multiplyInQuadPairs(operation);
  const bool wmma = operation.opcode() == "wmma";
  if (wmma) operation.take("mma");
  operation.requireOneOf(wmma ? "row col" : "row");
  operation.requireOneOf(wmma ? "row col" : "col");
  const auto isType = [](const std::string& word) { return isListed(word, kFactorTypes) || isListed(word, "f32 s32"); };
  const bool impliedHalves = wmma && std::ranges::count_if(operation.instruction().modifiers, isType) == 2;
  const ElementForms& d = formsOf(operation.requireOneOf(kAccumulatorTypes));
  const ElementForms& a = formsOf(impliedHalves ? "f16" : operation.requireOneOf(kFactorTypes));
  const ElementForms& b = formsOf(impliedHalves ? "f16" : operation.requireOneOf(kFactorTypes));
  const ElementForms& c = formsOf(operation.requireOneOf(a.accumulators));
  if (!isListed(d.name, a.accumulators) || a.mmaShapes != b.mmaShapes || a.accumulators != b.accumulators) {
    throw Error("these types cannot be multiplied");
  }
  const bool sparse = !wmma && operation.take("sp sp::ordered_metadata");
  if (sparse && a.sparseShapes.empty()) throw Error("these types have no sparse form");
  const matrix::Shape shape = takeShape(operation, wmma ? a.wmmaShapes : sparse ? a.sparseShapes : a.mmaShapes);

  Arithmetic arithmetic = Arithmetic::Wrapping;
  if (a.element == Element::B1) {
    operation.requireOneOf("popc");
    if (operation.requireOneOf("and xor") == "xor") arithmetic = Arithmetic::ExclusiveOr;
  } else if (d.element == Element::S32 && operation.take("satfinite")) {
    arithmetic = Arithmetic::Saturating;
  } else if (d.element == Element::F64) {
    operation.take("rn");
  }
  if (sparse) return multiplySparse(operation, shape, {d.element, a.element, b.element, c.element}, arithmetic);
  const Fragment result(operation, 0, shape, Role::Accumulator, d.element);
  const Values fragments = {result.words(), Fragment(operation, 1, shape, Role::A, a.element).read(),
                            Fragment(operation, 2, shape, Role::B, b.element).read(),
                            Fragment(operation, 3, shape, Role::Accumulator, c.element).read()};
  const Values arguments =
      withConstants(fragments, d.element, a.element, b.element, c.element, shape.m, shape.n, shape.k, arithmetic);
  operation.builder().call("__cocl_matrix_multiply", {}, arguments, Effect::Memory);
  result.write();
}

// wmma.load and wmma.store.
void lowerTransfer(Operation& operation) {
  Builder& builder = operation.builder();
  takeWarpWide(operation);
  const bool load = operation.requireOneOf("load store") == "load";
  const std::string name = operation.requireOneOf(load ? "a b c" : "d");
  const Role role = name == "a" ? Role::A : name == "b" ? Role::B : Role::Accumulator;
  const bool columnMajor = operation.requireOneOf("row col") == "col";
  const ElementForms& forms =
      formsOf(operation.requireOneOf(role == Role::Accumulator ? kAccumulatorTypes : kFactorTypes));
  const matrix::Shape shape = takeShape(operation, forms.wmmaShapes);
  const int packedStride = columnMajor ? shape.rows(role) : shape.columns(role);
  const Value stride = operation.operandCount() > 2 ? operation.read(2, kU32) : builder.constant(kU32, packedStride);
  const Value pointer = operation.readPointer(load ? 1 : 0, operation.takeSpace());

  const Fragment fragment(operation, load ? 0 : 1, shape, role, forms.element);
  const Values arguments = withConstants({load ? fragment.words() : fragment.read(), pointer, stride}, columnMajor,
                                         role, forms.element, shape.m, shape.n, shape.k);
  builder.call(load ? "__cocl_matrix_load" : "__cocl_matrix_store", {}, arguments, Effect::Memory);
  if (load) fragment.write();
  operation.preferNative({.effect = Effect::Memory});
}

// In an 8 x 8 matrix of 16-bit elements, lane 4r + p holds pair p of row r. Lane 8i + r knows where row r of matrix i
// is.
class Matrices {
 public:
  Matrices(Operation& operation, size_t addressOperand)
      : count(operation.requireOneOf("x1 x2 x4")[1] - '0'),
        transposed(operation.take("trans")),
        operation_(operation),
        ownRow_(operation.builder()
                    .genericToShared(operation.readPointer(addressOperand, operation.takeSpace()))
                    .to(kU32)) {
    takeWarpWide(operation);
    operation.requireOneOf("m8n8");
    operation.takeType("b16");
  }

  // Where one of this lane's two elements is. Unless the matrices are transposed, the second follows the first.
  [[nodiscard]] Value address(int matrix, int element) const {
    Builder& builder = operation_.builder();
    const Value lane = laneIndex(builder), group = lane / 4, inLine = lane % 4 * 2 + element;
    const Value start =
        builder.sharedToGeneric(shuffle(operation_, ownRow_, 8 * matrix + (transposed ? inLine : group)));
    return builder.offset(start, (transposed ? group : inLine) * kU16.bytes());
  }

  int count;
  bool transposed;

 private:
  Operation& operation_;
  Value ownRow_;
};

void lowerLoadMatrices(Operation& operation) {
  Builder& builder = operation.builder();
  const Matrices matrices(operation, 1);
  Values results;
  for (int i = 0; i < matrices.count; ++i) {
    const auto load = [&](Type type, int element) { return builder.load(matrices.address(i, element), type); };
    results.push_back(matrices.transposed ? join({load(kU16, 0), load(kU16, 1)}) : load(kU32, 0));
  }
  callWarp(operation, "syncwarp", {}, {builder.constant(kU32, ~0U)});  // no lane may overwrite what another reads
  operation.writeVector(0, results);
  operation.preferNative({.effect = Effect::Memory, .inGlobal = false});
}

// Never native, so that it runs on NVIDIA's GPUs before sm_90 too.
void lowerStoreMatrices(Operation& operation) {
  Builder& builder = operation.builder();
  const Matrices matrices(operation, 0);
  const Values pairs = operation.readVector(1, kU32, matrices.count);
  for (int i = 0; i < matrices.count; ++i) {
    if (matrices.transposed) {
      for (const int element : {0, 1}) builder.store(matrices.address(i, element), pairs[i].part(kU16, element));
    } else {
      builder.store(matrices.address(i, 0), pairs[i]);
    }
  }
  callWarp(operation, "syncwarp", {}, {builder.constant(kU32, ~0U)});  // each lane may now read what another wrote
}

void lowerTranspose(Operation& operation) {
  takeWarpWide(operation);
  operation.requireOneOf("m8n8");
  operation.requireOneOf("trans");
  operation.takeType("b16");
  const Value own = operation.read(1, kU32), lane = laneIndex(operation.builder()), column = lane / 4;
  const auto fromRow = [&](const Value& row) {
    return (shuffle(operation, own, 4 * row + column / 2) >> column % 2 * 16).to(kU16);
  };
  operation.write(0, join({fromRow(lane % 4 * 2), fromRow(lane % 4 * 2 + 1)}));
  operation.preferNative({.effect = Effect::Ordered});
}

constexpr auto kOpcodes = std::to_array<Opcode>({
    {"wmma", lowerTransfer, "load store"},
    {"wmma", lowerMultiply, "mma"},
    {"mma", lowerMultiply},
    {"ldmatrix", lowerLoadMatrices},
    {"stmatrix", lowerStoreMatrices},
    {"movmatrix", lowerTranspose},
});

}  // namespace

void takeWarpWide(Operation& operation) {
  operation.requireOneOf("sync");
  operation.take("aligned");
}

Value shuffle(Operation& operation, const Value& value, const Value& lane) {
  Builder& builder = operation.builder();
  const Value wholeWarp = builder.constant(kU32, ~0U), lastLane = builder.constant(kU32, 31);
  return callWarp(operation, "shfl_idx", kU64, {wholeWarp, value, lane, lastLane}).to(kU32);
}

std::span<const Opcode> matrixOpcodes() { return kOpcodes; }

}  // namespace cocl::ptx
