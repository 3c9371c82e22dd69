// PTX modules that have been linked and laid out, so that each kernel can be translated alone.
#pragma once

#include <unordered_map>

#include "image/ptx/symbol.h"

namespace cocl::ptx {

class Program {
 public:
  Program(std::vector<Symbol> symbols, uint64_t constantBytes);

  [[nodiscard]] Excerpt excerptFor(const std::string& kernel) const;

  // The names that a kernel may use, and that no module defines. The device library may have them.
  [[nodiscard]] std::vector<std::string> undefinedNames() const;

 private:
  [[nodiscard]] std::vector<uint32_t> reachedFrom(std::vector<uint32_t> roots) const;

  std::vector<Symbol> symbols_;
  uint64_t constantBytes_;
  std::unordered_map<std::string_view, uint32_t> kernels_;
  std::vector<uint32_t> indirectCallees_;
};

}  // namespace cocl::ptx
