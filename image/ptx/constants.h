// Evaluates PTX's constant expressions.
#pragma once

#include "image/ptx/tokens.h"

namespace cocl::ptx {

uint64_t parseInteger(Tokens& tokens);

// constant = "-"? float | integer expression
Operand parseConstant(Tokens& tokens);

// What may follow a name: displacement = (("+" | "-") expression)?
uint64_t parseDisplacement(Tokens& tokens);

}  // namespace cocl::ptx
