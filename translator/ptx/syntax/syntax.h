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
  using std::runtime_error::runtime_error;
};

struct Operand {
  enum class Kind : uint8_t {
    Name,     // a register, special register, variable or label
    Sink,     // _
    Integer,  // a constant expression's value
    Single,   // 0f3F800000
    Double,   // 0d3FF0000000000000 or 1.0
    Vector,   // {a, b}
    Pair,     // d|p
    Address,  // [name + offset], where either part may be missing
  };

  Kind kind = Kind::Name;
  std::string name;
  std::string selector;  // what follows a name's dot, as in %tid.x and r.b0
  bool negated = false;  // !p or -r
  uint64_t bits = 0;     // a constant, or an address's offset
  std::vector<Operand> elements;
};

struct Instruction {
  std::optional<Operand> guard;
  std::string opcode;
  std::vector<std::string> modifiers;  // without their dots
  std::vector<Operand> operands;

  // The opcode and modifiers, as in "ld.global.u32".
  [[nodiscard]] std::string mnemonic() const {
    std::string text = opcode;
    for (const std::string& modifier : modifiers) text += "." + modifier;
    return text;
  }
};

// One name of a declaration such as `.reg .v2.b32 a, r<4>;` or `.shared .align 4 .b8 buffer[64];`.
struct Declaration {
  std::string space;
  std::string type;
  std::string name;
  uint64_t lanes = 1;
  uint64_t alignment = 0;
  std::optional<uint64_t> range;  // r<4> declares r0 to r3
  std::vector<uint64_t> dimensions;
};

struct Label {
  std::string name;
};

// Braces are statements of their own, because one asm statement may open a scope that a later one closes.
struct OpenScope {};
struct CloseScope {};

using Statement = std::variant<Instruction, Declaration, Label, OpenScope, CloseScope>;

}  // namespace cocl::ptx
