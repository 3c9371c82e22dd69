// How types and constants are written in OpenCL C. Every integer is unsigned, and every pointer points to char.
#pragma once

#include "translator/ir/llvm.h"

namespace cocl {

std::string spellType(const Type& type);
std::string spellSignedType(const Type& type);

// The type through which memory is accessed as `type`: a typedef that may alias any other.
std::string spellAccessType(const Type& type);

// Has exactly the constant's type, and needs no parentheses as an operand.
std::string spellConstant(const Constant& constant);

StringRef spellOperator(unsigned opcode);
StringRef spellRelation(CmpInst::Predicate predicate);
std::string spellRealComparison(CmpInst::Predicate predicate, const std::string& left, const std::string& right);

std::string spellStringLiteral(StringRef text);

}  // namespace cocl
