// Turns PTX into IR like that which clang gives the module passes. Addresses stay integers; see recover-pointers.
#pragma once

#include "image/ptx/module_reader.h"

namespace llvm {
class Module;
}  // namespace llvm

namespace cocl::ptx {

// Each fills an empty module, and throws ModuleError.

// One whole module, which may then be linked with others.
void lowerModule(const ModuleOutline& outline, llvm::Module& module);

// Lowers each function only to see whether it can, and gives a message for each that cannot.
std::vector<std::string> checkFunctions(const ModuleOutline& outline, llvm::Module& module);

// One kernel of a loaded program, for a target with or without `ptx`.
void lowerExcerpt(const Excerpt& excerpt, bool hasPtx, llvm::Module& module);

}  // namespace cocl::ptx
