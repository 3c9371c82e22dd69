// Reads a kernel or a device function.
#pragma once

#include <array>

#include "image/ptx/parser.h"

namespace cocl::ptx {

// All that comes before the body.
struct FunctionHeader {
  bool isKernel = false;
  std::string name;
  Signature signature;
  uint32_t maxThreads = 0;                  // .maxntid or .reqntid; 0 without
  std::array<uint32_t, 3> requiredBlock{};  // .reqntid
  uint32_t minBlocks = 0;                   // .minnctapersm
  bool forbidsUnrolling = false;
  std::string unsupportedDirective;  // one that the function could not run without
  bool hasBody = false;
};

// Starts at .entry or .func, and stops before the body's brace, or after the semicolon in its place. Throws Error.
FunctionHeader parseFunctionHeader(Tokens& tokens);

// The sink gets the outer braces too. Throws Error.
void parseFunctionBody(Tokens& tokens, const StatementSink& sink);

}  // namespace cocl::ptx
