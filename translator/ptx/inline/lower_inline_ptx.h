// Turns the inline PTX of unoptimised IR into plain IR and calls to the device library.
#pragma once

namespace llvm {
class Module;
}  // namespace llvm

namespace cocl::ptx {

// The only assembly left is under a test of __cocl_has_ptx. A statement that cannot be lowered becomes a call to a
// declaration named "cocl.unsupported:" and a message, so that it is an error only if a kernel can reach it.
void lowerInlinePtx(llvm::Module& module);

}  // namespace cocl::ptx
