// The registers and variables that a function's PTX can name.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "image/ptx/syntax.h"
#include "translator/ptx/instructions/builder.h"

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

// A variable in any other state space, or a function.
struct Variable {
  llvm::Value* address = nullptr;
  uint64_t bytes = 0;
  uint64_t alignment = 1;
  uint64_t elementBytes = 0;  // 0 unless it is an array
};

class Registers {
 public:
  // An asm statement's operands, which are named %0, %1...
  void setOperands(const std::vector<Register>& operands);

  void openScope() { scopes_.emplace_back(); }
  void closeScope();
  void declare(const Declaration& declaration);
  void declare(const std::string& name, const Variable& variable);

  // Null if there is none of that name, or a register hides it.
  const Variable* findVariable(const std::string& name);

  // How many lanes the register has: 0 if there is none of that name.
  int lanesOf(const std::string& name);

  // `operand` names a scalar register, or one lane of a vector.
  std::optional<Register> find(Builder& builder, const Operand& operand);

 private:
  struct Declared {
    Type type;
    int lanes = 0;  // 0 for a variable
    uint64_t range = 0;
    Variable variable;
    std::map<std::pair<std::string, size_t>, Register> used;  // by name and lane; a range may be huge
  };

  struct Names {
    std::unordered_map<std::string, Declared> single;
    std::unordered_map<std::string, Declared> ranges;  // by the part before the number
  };

  Declared* declarationOf(const std::string& name);

  std::map<std::string, Register> operands_;
  std::vector<Names> scopes_{1};
};

}  // namespace cocl::ptx
