// The registers that a function's PTX can name.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "translator/ptx/instructions/builder.h"
#include "translator/ptx/syntax/syntax.h"

namespace cocl::ptx {

// A variable in memory, which the optimiser turns into values.
struct Register {
  llvm::Value* address = nullptr;
  Type type;

  static Register create(Builder& builder, Type type) { return {builder.variable(type).ir, type}; }

  // A register may be wider than the value. It is then cut when read, and extended by the value's sign when written.
  [[nodiscard]] Value read(Builder& builder, Type wanted) const;
  void write(const Value& value) const;
};

class Registers {
 public:
  // An asm statement's operands, which are named %0, %1...
  void setOperands(const std::vector<Register>& operands);

  void openScope() { scopes_.emplace_back(); }
  void closeScope();
  void declare(const Declaration& declaration);

  // How many lanes the register has: 0 if there is none of that name.
  int lanesOf(const std::string& name);

  // `operand` names a scalar register, or one lane of a vector.
  std::optional<Register> find(Builder& builder, const Operand& operand);

 private:
  struct Declared {
    Declaration declaration;
    Type type;
    std::map<std::pair<std::string, size_t>, Register> used;  // by name and lane; a range may be huge
  };

  Declared* declarationOf(const std::string& name);

  std::map<std::string, Register> operands_;
  std::vector<std::vector<Declared>> scopes_{1};
};

}  // namespace cocl::ptx
