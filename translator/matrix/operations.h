// The matrix operations of a kernel, as calls that take and give a fragment's words by value.
#pragma once

#include "translator/matrix/tiles.h"

namespace cocl::matrix {

// A fragment, as the values that the program has for its words.
struct Fragment {
  Operand operand;
  Words words;
};

struct Operation {
  // Takes the address and the stride of a load or store, and then the words of the fragments that it reads.
  CallInst* call = nullptr;
  SmallVector<Operand, 3> inputs;
  std::optional<Operand> output;
  bool isColumnMajor = false;

  [[nodiscard]] bool isProduct() const { return inputs.size() == 3; }
  [[nodiscard]] const Operand& anyOperand() const { return output ? *output : inputs.front(); }
  [[nodiscard]] Fragment input(size_t index) const;
};

// Replaces the calls of library/tensor that have factors of 8 to 32 bits. The others stay.
SmallVector<Operation> findOperations(Module& module);

}  // namespace cocl::matrix
