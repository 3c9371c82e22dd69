// Spells the instructions of one function, apart from its branches. Each value is a variable, except that cheap
// arithmetic with one use in its own block is written where it is used.
#pragma once

#include <set>

#include "translator/ir/builtins.h"
#include "translator/ir/llvm.h"

namespace cocl {

// What the functions of one program share.
struct ProgramNames {
  DenseMap<const Value*, std::string> ofValue;  // functions, arguments and shared arrays
  std::set<std::string> accessTypes;            // the typedefs that the program needs
  std::set<Builtin> builtins;                   // those that it calls
  bool spills = false;                          // shared memory is global memory

  [[nodiscard]] StringRef spaceName(unsigned space) const;
  [[nodiscard]] std::string typeName(const Type& type) const;
};

class StatementPrinter {
 public:
  StatementPrinter(const Function& function, ProgramNames& program);

  [[nodiscard]] std::vector<std::string> declarations() const;

  // Empty for an instruction that needs no statement.
  std::string statement(const Instruction& instruction);

  // The assignments to the phis of `to`, as if all happened at once.
  std::vector<std::string> edgeAssignments(const BasicBlock& from, const BasicBlock& to);

  std::string expression(const Value& value);
  std::string operand(const Value& value);  // in parentheses if it needs them

 private:
  void name(const Instruction& instruction, DenseMap<const Value*, unsigned>& depths);
  std::string newVariable(const Type& type);
  std::string compute(const Instruction& instruction);
  std::string asSigned(const Value& value);
  std::string asUnsigned(const Value& value);
  std::string arithmetic(const BinaryOperator& operation);
  std::string compareIntegers(const ICmpInst& comparison);
  std::string convert(const CastInst& conversion);
  std::string address(const GetElementPtrInst& step);
  std::string memory(const Instruction& access);
  std::string buildVector(const InsertElementInst& last);
  std::string call(const CallInst& call);
  std::string ptx(const CallInst& call);

  ProgramNames& program_;
  DenseMap<const Value*, std::string> names_;
  DenseMap<const Value*, SmallVector<std::string>> results_;
  std::vector<std::string> arrays_;
  std::map<std::string, std::vector<std::string>> variablesByType_;
  unsigned variableCount_ = 0;
};

}  // namespace cocl
