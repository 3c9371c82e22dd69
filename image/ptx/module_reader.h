// Splits the text of a PTX module into its symbols. It checks all of the syntax, and none of the instructions.
#pragma once

#include <string_view>

#include "image/image.h"
#include "image/ptx/symbol.h"

namespace cocl::ptx {

// Says where, as in "kernels.ptx:12: expected ';' before '}'".
class ModuleError : public std::runtime_error {
 public:
  enum class Cause : uint8_t { Invalid, NewerVersion };

  ModuleError(const std::string& file, const Error& error, Cause why = Cause::Invalid);
  Cause cause;
};

struct ModuleOutline {
  uint32_t architecture = 0;  // 80 for sm_80
  std::vector<Symbol> symbols;
};

// Whether the bytes start as PTX does, and not as any other kind of module.
bool isPtx(std::string_view bytes);

// Throws ModuleError if a text of this size is too large to read.
void requireModuleFits(uint64_t bytes, const std::string& file);

// Throws ModuleError.
ModuleOutline readModule(const image::PtxSource& source);

}  // namespace cocl::ptx
