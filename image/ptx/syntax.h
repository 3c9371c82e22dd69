// PTX as it is written: a flat list of statements. Nothing here knows what an opcode means.
#pragma once

#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string>
#include <variant>
#include <vector>

namespace cocl::ptx {

// PTX that is malformed, or that cocl does not support. The message names the construct.
class Error : public std::runtime_error {
 public:
  explicit Error(const std::string& message, uint32_t where = 0) : std::runtime_error(message), line(where) {}
  uint32_t line;  // 0 if it is not known
};

struct Operand {
  enum class Kind : uint8_t {
    Name,     // a register, special register, variable, function or label, perhaps plus an offset
    Sink,     // _
    Integer,  // a constant expression's value
    Single,   // 0f3F800000
    Double,   // 0d3FF0000000000000 or 1.0
    Vector,   // {a, b}
    Pair,     // d|p
    Address,  // [name + offset], where either part may be missing. A texture's goes on: [name, {x, y}]
    Element,  // name[index]
    List,     // (a, b), of a call
  };

  Kind kind = Kind::Name;
  std::string name;
  std::string selector;  // what follows a name's dot, as in %tid.x and r.b0
  bool negated = false;  // !p or -r
  uint64_t bits = 0;     // a constant, or an offset
  std::vector<Operand> elements;
};

struct Instruction {
  std::optional<Operand> guard;
  std::string opcode;
  std::vector<std::string> modifiers;  // without their dots
  std::vector<Operand> operands;
  uint32_t line = 0;

  // The opcode and modifiers, as in "ld.global.u32".
  [[nodiscard]] std::string mnemonic() const {
    std::string text = opcode;
    for (const std::string& modifier : modifiers) text += "." + modifier;
    return text;
  }
};

// The 8 bytes at `offset` of a variable start as the address of a variable or function, plus `addend`.
struct InitialAddress {
  uint64_t offset = 0;
  std::string name;
  uint64_t addend = 0;
};

// One name of a declaration such as `.reg .v2.b32 a, r<4>;` or `.shared .align 4 .b8 buffer[64];`.
struct Declaration {
  std::string space;
  std::string type;
  std::string name;
  uint64_t lanes = 1;
  uint64_t alignment = 0;            // as it is declared, else the type's
  std::optional<uint64_t> range;     // r<4> declares r0 to r3
  std::vector<uint64_t> dimensions;  // the first is 0 if it is left open
  uint64_t bytes = 0;
  uint64_t elementBytes = 0;  // 0 unless it is an array
  bool isManaged = false;
  bool isPointer = false;            // a kernel's parameter with .ptr
  std::vector<uint8_t> initializer;  // at most `bytes`; the rest is zero
  std::vector<InitialAddress> addresses;
  uint32_t line = 0;
};

struct Signature {
  std::vector<Declaration> results;
  std::vector<Declaration> parameters;
};

// name: .callprototype, which an indirect call names.
struct Prototype {
  std::string name;
  Signature signature;
};

// name: .branchtargets or .calltargets.
struct TargetList {
  std::string name;
  std::vector<std::string> targets;
};

// .pragma "nounroll". Other pragmas are dropped.
struct NoUnroll {};

struct Label {
  std::string name;
  uint32_t line = 0;
};

// Braces are statements of their own, because one asm statement may open a scope that a later one closes.
struct OpenScope {};
struct CloseScope {};

using Statement = std::variant<Instruction, Declaration, Label, OpenScope, CloseScope, Prototype, TargetList, NoUnroll>;

}  // namespace cocl::ptx
