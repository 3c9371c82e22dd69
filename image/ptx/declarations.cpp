#include "image/ptx/declarations.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <map>
#include <span>

#include "image/ptx/constants.h"

namespace cocl::ptx {
namespace {

using Kind = Token::Kind;

constexpr std::array<std::string_view, 6> kStateSpaces = {"reg", "local", "shared", "global", "const", "param"};
constexpr uint64_t kLargestAlignment = uint64_t{1} << 24;

// 0 for a word that is no type.
uint64_t bytesOfType(std::string_view type) {
  static const std::map<std::string_view, uint64_t> sizes = {
      {"pred", 1}, {"b8", 1},  {"u8", 1},    {"s8", 1},     {"b16", 2},    {"u16", 2},    {"s16", 2}, {"f16", 2},
      {"bf16", 2}, {"b32", 4}, {"u32", 4},   {"s32", 4},    {"f32", 4},    {"f16x2", 4},  {"b64", 8}, {"u64", 8},
      {"s64", 8},  {"f64", 8}, {"b128", 16}, {"bf16x2", 4}, {"texref", 8}, {"surfref", 8}};
  const auto found = sizes.find(type);
  return found == sizes.end() ? 0 : found->second;
}

uint64_t multiplyBytes(const Tokens& tokens, uint64_t bytes, uint64_t count) {
  if (count != 0 && bytes > kMostVariableBytes / count) tokens.fail("a variable of more than 1 TiB");
  return bytes * count;
}

// Writes the values as bytes while it reads them, since a table may have millions.
class Initializer {
 public:
  Initializer(Tokens& tokens, Declaration& variable)
      : tokens_(tokens), variable_(variable), scalarBytes_(bytesOfType(variable.type)) {}

  void read() {
    std::vector<uint64_t> shape = variable_.dimensions;
    if (variable_.lanes > 1) shape.push_back(variable_.lanes);
    const uint64_t count = readNested(shape);
    if (!variable_.dimensions.empty() && variable_.dimensions[0] == 0) variable_.dimensions[0] = count;
    if (pendingBytes_ != 0) failForSplitAddress();
  }

 private:
  // initializer = value | "{" (initializer ("," initializer)*)? "}". Gives how many elements it has.
  // The manual pads a short inner list with zeros. NVIDIA's assembler, which programs were tried on, does not.
  uint64_t readNested(std::span<const uint64_t> shape) {
    if (shape.empty()) {
      readValue(std::exchange(end_, end_ + scalarBytes_));
      return 1;
    }
    tokens_.expect("{");
    uint64_t count = 0;
    for (; !tokens_.accept("}"); ++count) {
      if (count != 0) tokens_.expect(",");
      if (shape[0] != 0 && count == shape[0]) tokens_.fail("too many values for '" + variable_.name + "'");
      readNested(shape.subspan(1));
    }
    return count;
  }

  // value = address | constant | mask "(" (address | expression) ")"
  void readValue(uint64_t offset) {
    if (tokens_.peek().kind == Kind::Integer && tokens_.sees("(", 1)) return readMaskedByte(offset);
    if (!tokens_.seesName()) return write(offset, bitsOf(parseConstant(tokens_)));
    if (scalarBytes_ != sizeof(uint64_t)) tokens_.fail("an address in a value that does not have 64 bits");
    variable_.addresses.push_back(readAddress(offset));
  }

  // address = (name | "generic" "(" name ")") displacement
  InitialAddress readAddress(uint64_t offset) {
    std::string name = tokens_.name();
    if (name == "generic" && tokens_.accept("(")) {
      name = tokens_.name();
      tokens_.expect(")");
    }
    return {offset, std::move(name), parseDisplacement(tokens_)};
  }

  // A packed struct spells an address as its eight bytes, from 0xFF(name) to 0xFF00000000000000(name).
  void readMaskedByte(uint64_t offset) {
    const uint64_t mask = tokens_.count();
    const unsigned byte = std::countr_zero(mask) / 8;
    if (mask == 0 || mask != uint64_t{0xFF} << (8 * byte)) tokens_.fail("a mask that is not one byte");
    tokens_.expect("(");
    if (tokens_.seesName()) {
      const InitialAddress address = readAddress(offset - byte);
      if (byte != pendingBytes_ || scalarBytes_ != 1) failForSplitAddress();
      if (byte == 0) variable_.addresses.push_back(address);
      const InitialAddress& whole = variable_.addresses.back();
      if (whole.offset != address.offset || whole.name != address.name || whole.addend != address.addend)
        failForSplitAddress();
      pendingBytes_ = (byte + 1) % sizeof(uint64_t);
    } else {
      write(offset, (parseInteger(tokens_) & mask) >> (8 * byte));
    }
    tokens_.expect(")");
  }

  [[noreturn]] void failForSplitAddress() const { tokens_.fail("only a part of an address in an initializer"); }

  [[nodiscard]] uint64_t bitsOf(const Operand& constant) const {
    const bool isInteger = constant.kind == Operand::Kind::Integer, isSingle = constant.kind == Operand::Kind::Single;
    if (variable_.type == "f16" || variable_.type.starts_with("bf16") || variable_.type == "f16x2")
      tokens_.fail("an initializer of type '." + variable_.type + "'");
    if (isInteger && !variable_.type.starts_with('f')) return constant.bits;
    if (scalarBytes_ == (isSingle ? sizeof(float) : sizeof(double)) && !isInteger) return constant.bits;
    const double real = isInteger  ? static_cast<double>(static_cast<int64_t>(constant.bits))
                        : isSingle ? std::bit_cast<float>(static_cast<uint32_t>(constant.bits))
                                   : std::bit_cast<double>(constant.bits);
    if (scalarBytes_ == sizeof(float)) return std::bit_cast<uint32_t>(static_cast<float>(real));
    if (scalarBytes_ != sizeof(double)) tokens_.fail("a floating-point constant for another type");
    return std::bit_cast<uint64_t>(real);
  }

  void write(uint64_t offset, uint64_t bits) {
    if (bits == 0) return;
    if (offset >= kMostModuleBytes) tokens_.fail("the initializer of '" + variable_.name + "' is too large");
    variable_.initializer.resize(offset + scalarBytes_);
    std::memcpy(&variable_.initializer[offset], &bits, std::min(scalarBytes_, sizeof bits));
  }

  Tokens& tokens_;
  Declaration& variable_;
  const uint64_t scalarBytes_;
  uint64_t end_ = 0;           // of the values so far
  unsigned pendingBytes_ = 0;  // how many bytes of the last address have been seen, if not all
};

uint64_t parseAlignment(Tokens& tokens) {
  const uint64_t alignment = tokens.count();
  if (!std::has_single_bit(alignment) || alignment > kLargestAlignment)
    tokens.fail("an alignment of " + std::to_string(alignment));
  return alignment;
}

// specifiers = space (".align" integer | ".v2" | ".v4" | ".attribute" "(" ".managed" ")" | type)* pointer?
// pointer = ".ptr" space? (".align" integer)?
Declaration parseSpecifiers(Tokens& tokens) {
  if (!seesDeclaration(tokens)) tokens.failExpecting("a state space");
  Declaration common;
  common.line = tokens.peek().line;
  common.space = tokens.take().text;
  while (tokens.peek().kind == Kind::DotWord) {
    const std::string_view word = tokens.take().text;
    if (word == "align") {
      const uint64_t alignment = parseAlignment(tokens);
      if (!common.isPointer) common.alignment = alignment;
    } else if (word == "v2" || word == "v4") {
      common.lanes = word[1] - '0';
    } else if (word == "attribute") {
      tokens.expect("(");
      common.isManaged = tokens.acceptDirective("managed");
      if (!common.isManaged) tokens.failExpecting("'.managed'");
      tokens.expect(")");
    } else if (word == "ptr") {
      common.isPointer = true;
      if (tokens.acceptDirective("shared")) tokens.fail("a parameter that points to shared memory is not supported");
      if (seesDeclaration(tokens)) tokens.take();
    } else if (common.type.empty() && bytesOfType(word) != 0) {
      common.type = word;
    } else {
      tokens.fail("unknown type '." + std::string(word) + "'");
    }
  }
  if (common.type.empty()) tokens.failExpecting("a type");
  if (common.alignment == 0) common.alignment = bytesOfType(common.type) * common.lanes;
  return common;
}

// declarator = name ("<" integer ">")? ("[" expression? "]")* ("=" initializer)?
Declaration parseDeclarator(Tokens& tokens, Declaration declared) {
  declared.name = tokens.name();
  if (tokens.accept("<")) {
    declared.range = tokens.count();
    tokens.expect(">");
  }
  while (tokens.accept("[")) {
    if (declared.dimensions.size() == kDeepestNesting) tokens.fail("an array has too many dimensions");
    declared.dimensions.push_back(declared.dimensions.empty() && tokens.sees("]") ? 0 : parseInteger(tokens));
    if (declared.dimensions.size() > 1 && declared.dimensions.back() == 0) tokens.fail("an array of empty arrays");
    tokens.expect("]");
  }
  if (tokens.accept("=")) {
    if (declared.space != "global" && declared.space != "const")
      tokens.fail("an initializer in ." + declared.space + " memory");
    Initializer(tokens, declared).read();
  }
  declared.bytes = bytesOfType(declared.type) * declared.lanes;
  if (!declared.dimensions.empty()) declared.elementBytes = declared.bytes;
  for (const uint64_t extent : declared.dimensions) declared.bytes = multiplyBytes(tokens, declared.bytes, extent);
  return declared;
}

}  // namespace

bool seesDeclaration(const Tokens& tokens) {
  return tokens.peek().kind == Kind::DotWord && std::ranges::count(kStateSpaces, tokens.peek().text) != 0;
}

// declarations = specifiers declarator ("," declarator)* ";"
std::vector<Declaration> parseDeclarations(Tokens& tokens) {
  const Declaration common = parseSpecifiers(tokens);
  std::vector<Declaration> declared;
  uint64_t initialBytes = 0;
  do {
    initialBytes += declared.emplace_back(parseDeclarator(tokens, common)).initializer.size();
    if (initialBytes > kMostModuleBytes) tokens.fail("the initializers are too large");
  } while (tokens.accept(","));
  tokens.expect(";");
  return declared;
}

// parameter = specifiers declarator
std::vector<Declaration> parseParameters(Tokens& tokens) {
  std::vector<Declaration> parameters;
  if (!tokens.accept("(")) return parameters;
  while (!tokens.accept(")")) {
    if (!parameters.empty()) tokens.expect(",");
    if (!tokens.seesDirective("param") && !tokens.seesDirective("reg")) tokens.failExpecting("a parameter");
    parameters.push_back(parseDeclarator(tokens, parseSpecifiers(tokens)));
  }
  return parameters;
}

}  // namespace cocl::ptx
