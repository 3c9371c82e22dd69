#include "image/ptx/program.h"

#include <algorithm>
#include <unordered_set>
#include <utility>

namespace cocl::ptx {

Program::Program(std::vector<Symbol> symbols, uint64_t constantBytes)
    : symbols_(std::move(symbols)), constantBytes_(constantBytes) {
  for (uint32_t index = 0; index < symbols_.size(); ++index) {
    const Symbol& symbol = symbols_[index];
    if (symbol.kind == SymbolKind::Kernel && symbol.isDefined()) kernels_.emplace(symbol.name, index);
    if (mayBeCalledIndirectly(symbol)) indirectCallees_.push_back(index);
  }
}

// A kernel needs nothing for the addresses in a variable, which the runtime fills in.
std::vector<uint32_t> Program::reachedFrom(std::vector<uint32_t> roots) const {
  std::vector<uint32_t> reached = std::move(roots);
  std::unordered_set<uint32_t> known(reached.begin(), reached.end());
  const auto reach = [&](uint32_t index) {
    if (known.insert(index).second) reached.push_back(index);
  };
  bool callsIndirectly = false;
  for (size_t next = 0; next < reached.size();) {
    const Symbol& symbol = symbols_[reached[next++]];
    if (!symbol.isFunction()) continue;
    for (const Reference& reference : symbol.references) reach(reference.symbol);
    if (symbol.callsIndirectly && !std::exchange(callsIndirectly, true)) std::ranges::for_each(indirectCallees_, reach);
  }
  return reached;
}

Excerpt Program::excerptFor(const std::string& kernel) const {
  const std::vector<uint32_t> reached = reachedFrom({kernels_.at(kernel)});
  std::unordered_map<uint32_t, uint32_t> places;
  for (const uint32_t index : reached) places.emplace(index, places.size());
  Excerpt excerpt{.symbols = {}, .constantBytes = constantBytes_};
  for (const uint32_t index : reached) {
    for (Reference& reference : excerpt.symbols.emplace_back(symbols_[index]).references)
      reference.symbol = places.at(reference.symbol);
  }
  return excerpt;
}

std::vector<std::string> Program::undefinedNames() const {
  std::vector<uint32_t> kernels;
  kernels.reserve(kernels_.size());
  for (const auto& [name, index] : kernels_) kernels.push_back(index);
  std::vector<std::string> names;
  for (const uint32_t index : reachedFrom(std::move(kernels))) {
    if (!symbols_[index].isDefined() && symbols_[index].kind != SymbolKind::Shared)
      names.push_back(symbols_[index].name);
  }
  return names;
}

}  // namespace cocl::ptx
