// Lowers one asm statement, for the tests and the fuzzer.
#pragma once

#include <string>

namespace cocl::ptx {

struct Lowered {
  std::string ir;
  std::string error;     // the message for the user; empty if there is none
  std::string problems;  // what LLVM's verifier says
};

// In `text`, $0 to $3 are results and $4 to $8 arguments, each as 32 bits, 64 bits, a float and 16 bits; $8 is a
// pointer.
Lowered lowerText(const std::string& text);

}  // namespace cocl::ptx
