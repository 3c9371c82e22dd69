// One instruction while it is lowered. An opcode's function takes the modifiers that it knows and uses the operands
// that it needs; anything left over is an error, so that no part of an instruction is ever ignored by accident.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "image/ptx/syntax.h"
#include "translator/ptx/instructions/builder.h"
#include "translator/ptx/instructions/registers.h"

namespace cocl::ptx {

enum class Space : uint8_t { Generic, Global, Shared, Local, Constant, Parameter };

// How a target with `ptx` may run an instruction as it is written, in place of its lowering.
struct NativeForm {
  Effect effect = Effect::None;
  // Which memory a generic address can reach. Where it points elsewhere, the instruction does nothing.
  // One that cannot reach global memory is lowered where shared memory spills.
  bool inShared = true;
  bool inGlobal = true;
};

class Operation {
 public:
  Operation(Builder& builder, Registers& registers, const Instruction& instruction)
      : builder_(builder), registers_(registers), original_(instruction), rest_(instruction) {}

  [[nodiscard]] Builder& builder() const { return builder_; }
  [[nodiscard]] Registers& registers() const { return registers_; }
  [[nodiscard]] const Instruction& instruction() const { return original_; }
  [[nodiscard]] const std::string& opcode() const { return original_.opcode; }

  // A list of modifiers is a string of words with spaces between them. These take the first modifier in the list.
  bool take(std::string_view list) { return !takeOneOf(list).empty(); }
  std::string takeOneOf(std::string_view list);  // empty if there is none
  std::string requireOneOf(std::string_view list);
  Type takeType(std::string_view list);
  Space takeSpace();
  std::string takeStartingWith(std::string_view prefix);
  [[nodiscard]] bool has(std::string_view list) const;

  [[nodiscard]] size_t operandCount() const { return original_.operands.size(); }
  const Operand& operand(size_t index);
  std::string takeSelector(size_t index);  // a video instruction's, such as "b0"
  bool takeNegation(size_t index);
  bool isPredicate(size_t index);
  size_t lengthOf(size_t index);  // 1 for a scalar

  Value read(size_t index, Type type) { return read(operand(index), type); }
  Value read(const Operand& operand, Type type);
  Values readVector(size_t index, Type type, size_t length);
  uint64_t readConstant(size_t index);
  Value readPointer(size_t index, Space space);            // [a], as a generic pointer
  Value readAddress(const Operand& operand, Space space);  // a, or name + offset, as a generic pointer

  const Variable* findTextureReference(const std::string& name);

  void write(size_t index, const Value& value) { write(operand(index), value); }
  void write(const Operand& operand, const Value& value);
  void writeVector(size_t index, const Values& values);
  void writePair(size_t index, const Value& first, const Value& second);  // d or d|p

  // The first operand is the destination of a native instruction, unless it is an address or nothing was written.
  void preferNative(NativeForm form = {});
  [[nodiscard]] const std::optional<NativeForm>& native() const { return native_; }
  [[nodiscard]] bool wroteRegister() const { return wroteRegister_; }

  void requireNothingLeft() const;

 private:
  std::vector<Operand> elementsOf(size_t index, size_t length);
  Value readNamed(const Operand& operand, Type type);
  Value readBase(const Operand& operand, Space space);
  Value readOffset(const Operand& operand);
  std::optional<Value> addressOfSymbol(const std::string& name);

  Builder& builder_;
  Registers& registers_;
  const Instruction& original_;
  Instruction rest_;  // without what has been taken
  std::set<size_t> usedOperands_;
  std::optional<NativeForm> native_;
  bool wroteRegister_ = false;
};

bool isListed(std::string_view word, std::string_view list);

// A vector register as {v.x, v.y}.
Operand lanesOf(const Operand& vector, size_t lanes);

}  // namespace cocl::ptx
