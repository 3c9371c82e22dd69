// A tex instruction always gives four channels, where CUDA C++ asks for as many as its type has.
#pragma once

namespace llvm {
class Function;
}  // namespace llvm

namespace cocl::ptx {

// Makes each fetch ask for one or two channels if the others are unused. The registers must be values already.
void narrowFetches(llvm::Function& function);

}  // namespace cocl::ptx
