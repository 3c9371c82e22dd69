// The base class of a pass that replaces each value of some types with several values of simpler ones.
#pragma once

#include "translator/ir/llvm.h"

namespace cocl {

using Parts = SmallVector<Value*, 4>;

class ValueSplitter {
 public:
  ValueSplitter(const ValueSplitter&) = delete;
  ValueSplitter& operator=(const ValueSplitter&) = delete;

  void run();

 protected:
  explicit ValueSplitter(Function& function);
  ~ValueSplitter() = default;

  [[nodiscard]] virtual bool needsSplitting(Type* type) const = 0;
  [[nodiscard]] virtual SmallVector<Type*> partTypes(Type* type) const = 0;
  virtual Parts splitConstant(Constant& constant) = 0;

  // Emits the equivalent of an instruction whose result or operands are split, and gives the parts of its result.
  // Gives nothing if the instruction stays. Phis and freezes never come here.
  virtual std::optional<Parts> rewrite(Instruction& instruction) = 0;

  // A value that needs no splitting is its own one part.
  Parts partsOf(Value* value);
  void setParts(Value* value, Parts parts) { parts_[value] = std::move(parts); }

  Parts select(Value* condition, const Parts& whenTrue, const Parts& whenFalse);
  IRBuilderBase& builder() { return builder_; }

 private:
  std::optional<Parts> rewriteAny(Instruction& instruction);

  Function& function_;
  IRBuilder<> builder_;
  DenseMap<Value*, Parts> parts_;
  SmallVector<PHINode*> phis_;
};

}  // namespace cocl
