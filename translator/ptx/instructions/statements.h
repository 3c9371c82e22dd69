// Lowers a list of PTX statements: their scopes, labels and guards here, and each opcode in its family's file.
#pragma once

#include <map>
#include <vector>

#include "translator/ptx/instructions/builder.h"
#include "translator/ptx/instructions/registers.h"
#include "translator/ptx/syntax/syntax.h"

namespace cocl::ptx {

// How control passes between a list of statements and the other lists of its function. A branch to another list stores
// its label's number in a variable, and ends the list. The code around the lists then starts the one with the label.
struct Crossings {
  llvm::Value* pendingLabel = nullptr;  // the address of that 32-bit variable, which is otherwise 0
  std::map<size_t, uint32_t> branches;  // the number that each stores, by position in the list
  std::map<size_t, uint32_t> labels;    // the number of each that other lists branch to
};

// Appends to the builder's block, and leaves it in one that has no terminator. Throws Error.
void lowerStatements(const std::vector<Statement>& statements, Builder& builder, Registers& registers,
                     const Crossings& crossings);

}  // namespace cocl::ptx
