// Functions whose PTX makes sense only once they are inlined.
#pragma once

namespace llvm {
class Module;
}  // namespace llvm

namespace cocl::ptx {

// nvcc inlines before it assembles, so one function may open a scope, declare a register or define a label, and another
// close it, use it or branch to it. This inlines such functions until the pieces meet.
void inlineFragments(llvm::Module& module);

}  // namespace cocl::ptx
