// Reads the declarations of registers, variables and parameters.
#pragma once

#include "image/ptx/tokens.h"

namespace cocl::ptx {

// The most that the text of a module may take, and also the initial values of its variables.
inline constexpr uint64_t kMostModuleBytes = uint64_t{256} << 20;
// The most that a variable may take.
inline constexpr uint64_t kMostVariableBytes = uint64_t{1} << 40;

bool seesDeclaration(const Tokens& tokens);

// Gives one for each name, up to the semicolon.
std::vector<Declaration> parseDeclarations(Tokens& tokens);

// parameters = ("(" (parameter ("," parameter)*)? ")")?
std::vector<Declaration> parseParameters(Tokens& tokens);

// A .texref or .surfref variable holds a handle, and its name means that handle and not its address. So a function's
// references call it by this name, which no other symbol can have.
inline std::string nameOfTextureReference(const std::string& name) { return '*' + name; }

}  // namespace cocl::ptx
