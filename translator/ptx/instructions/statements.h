// Lowers a list of PTX statements: their scopes, labels and guards here, and each opcode in its family's file.
#pragma once

#include <vector>

#include "translator/ptx/instructions/builder.h"
#include "translator/ptx/instructions/registers.h"
#include "translator/ptx/syntax/syntax.h"

namespace cocl::ptx {

// Appends to the builder's block, and leaves it in one that has no terminator. Throws Error.
void lowerStatements(const std::vector<Statement>& statements, Builder& builder, Registers& registers);

}  // namespace cocl::ptx
