// Lowers a list of PTX statements: their scopes, labels and guards here, and each opcode in its family's file.
#pragma once

#include <map>
#include <vector>

#include "translator/ptx/instructions/operation.h"

namespace cocl::ptx {

// How control passes between a list of statements and the other lists of its function. A branch to another list stores
// its label's number in a variable, and ends the list. The code around the lists then starts the one with the label.
struct Crossings {
  llvm::Value* pendingLabel = nullptr;  // the address of that 32-bit variable, which is otherwise 0
  std::map<size_t, uint32_t> branches;  // the number that each stores, by position in the list
  std::map<size_t, uint32_t> labels;    // the number of each that other lists branch to
};

// What a whole function can do, and an asm statement cannot.
class Frame {
 public:
  virtual ~Frame() = default;
  virtual void declareVariable(const Declaration& declaration) = 0;
  virtual void declarePrototype(const Prototype& prototype) = 0;
  virtual void call(Operation& operation) = 0;
  // Ends the current block with a return.
  virtual void leave() = 0;
};

// Each appends to the builder's block, and leaves it in one that has no terminator. They throw Error.
void lowerStatements(const std::vector<Statement>& statements, Builder& builder, Registers& registers,
                     const Crossings& crossings);
void lowerBody(const std::vector<Statement>& statements, Builder& builder, Registers& registers, Frame& frame);

}  // namespace cocl::ptx
