// The hardware state that outlives one asm statement.
#pragma once

namespace llvm {
class Module;
}  // namespace llvm

namespace cocl::ptx {

// Code for long integers wraps each instruction in a function of its own. This inlines until the carry flag crosses no
// call, and then replaces kCarryFlag with a variable in each function.
void localizeCarryFlag(llvm::Module& module);

// Makes each kernel that can reach kNamedBarriers begin by clearing it.
void resetNamedBarriers(llvm::Module& module);

}  // namespace cocl::ptx
