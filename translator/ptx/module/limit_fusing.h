// Decides which multiplications of a function may be fused with an addition.
#pragma once

namespace llvm {
class Function;
}  // namespace llvm

namespace cocl::ptx {

// The registers must have been promoted. `mayFuse` is the module's; see image::PtxSource.
void limitFusing(llvm::Function& function, bool mayFuse);

}  // namespace cocl::ptx
