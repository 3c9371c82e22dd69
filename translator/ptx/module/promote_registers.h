// Turns the variables that hold a function's registers into SSA values.
#pragma once

namespace llvm {
class Function;
}  // namespace llvm

namespace cocl::ptx {

// Every block must be reachable.
void promoteRegisters(llvm::Function& function);

}  // namespace cocl::ptx
