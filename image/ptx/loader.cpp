#include "image/ptx/loader.h"

#include <algorithm>
#include <bit>
#include <cstring>
#include <unordered_set>

#include "image/function_address.h"
#include "image/ptx/declarations.h"
#include "image/ptx/function_parser.h"
#include "image/ptx/program.h"
#include "image/ptx/provided_names.h"

namespace cocl::ptx {
namespace {

// As in CUDA, a variable is aligned for the widest access that fits it.
constexpr uint64_t kWidestAccess = 16;

uint64_t roundUp(uint64_t bytes, uint64_t alignment) { return (bytes + alignment - 1) / alignment * alignment; }

[[noreturn]] void failAt(const Symbol& symbol, const std::string& message) {
  throw ModuleError(symbol.file, Error(message, symbol.line));
}

// Points every reference to a visible name at its one definition. The symbols that lose become undefined, and unused.
void resolveNames(std::vector<Symbol>& symbols) {
  std::unordered_map<std::string_view, uint32_t> chosen;
  for (uint32_t index = 0; index < symbols.size(); ++index) {
    const Symbol& symbol = symbols[index];
    if (symbol.linkage == Linkage::Internal) continue;
    uint32_t& best = chosen.try_emplace(symbol.name, index).first->second;
    const Symbol& rival = symbols[best];
    if (best == index) continue;
    if (rival.kind != symbol.kind) failAt(symbol, "'" + symbol.name + "' is something else in another module");
    if (rival.linkage == Linkage::Visible && symbol.linkage == Linkage::Visible)
      failAt(symbol, "'" + symbol.name + "' is defined in another module too");
    if (std::pair(symbol.linkage, symbol.bytes) > std::pair(rival.linkage, rival.bytes)) best = index;
  }
  const auto winnerFor = [&](uint32_t index) {
    return symbols[index].linkage == Linkage::Internal ? index : chosen.at(symbols[index].name);
  };
  for (uint32_t index = 0; index < symbols.size(); ++index) {
    Symbol &symbol = symbols[index], &winner = symbols[winnerFor(index)];
    for (Reference& reference : symbol.references) reference.symbol = winnerFor(reference.symbol);
    if (&winner == &symbol) continue;
    winner.alignment = std::max(winner.alignment, symbol.alignment);
    if (winner.identity == 0) winner.identity = symbol.identity;
    symbol.linkage = Linkage::Undefined;
  }
}

// LLVM 21 and later write a kernel as a .func if its front end marks it in the old way, as TVM does. A program without
// any kernel could not be launched, so there each visible function that returns nothing and has no caller is one.
void findUnmarkedKernels(std::vector<Symbol>& symbols) {
  if (std::ranges::count(symbols, SymbolKind::Kernel, &Symbol::kind) != 0) return;
  std::vector<bool> isUsed(symbols.size());
  for (const Symbol& symbol : symbols) {
    for (const Reference& reference : symbol.references) isUsed[reference.symbol] = true;
  }
  for (uint32_t index = 0; index < symbols.size(); ++index) {
    Symbol& symbol = symbols[index];
    if (!symbol.isFunction() || symbol.linkage != Linkage::Visible || isUsed[index]) continue;
    Tokens tokens(symbol.text);
    if (parseFunctionHeader(tokens).signature.results.empty()) symbol.kind = SymbolKind::Kernel;
  }
}

image::Segment segmentOf(const Symbol& variable) {
  return variable.kind == SymbolKind::Constant ? image::Segment::Constant : image::Segment::Writable;
}

bool isInSegment(const Symbol& symbol) {
  return symbol.isDefined() && (symbol.kind == SymbolKind::Global || symbol.kind == SymbolKind::Constant);
}

void place(Symbol& variable, image::Image& image) {
  uint64_t& end = variable.kind == SymbolKind::Constant ? image.constantBytes : image.writableBytes;
  const uint64_t bytes = std::max<uint64_t>(variable.bytes, 1);
  variable.alignment = std::max(variable.alignment, std::bit_ceil(std::min(bytes, kWidestAccess)));
  variable.offset = roundUp(end, variable.alignment);
  end = variable.offset + bytes;
  if (end > kMostVariableBytes) failAt(variable, "the variables take more than 1 TiB");
  image.segmentAlignment = std::max<uint64_t>(image.segmentAlignment, variable.alignment);
}

// Takes the initial value out of the symbol.
image::Variable describeVariable(Symbol& symbol, const std::vector<Symbol>& symbols) {
  image::Variable variable{.name = symbol.name,
                           .segment = segmentOf(symbol),
                           .offset = symbol.offset,
                           .size = symbol.bytes,
                           .managed = symbol.isManaged,
                           .initializer = std::exchange(symbol.initializer, {}),
                           .relocations = {}};
  std::unordered_map<std::string, uint32_t> targets;
  for (Reference& reference : std::exchange(symbol.references, {}))
    targets.emplace(std::move(reference.name), reference.symbol);
  for (const InitialAddress& address : std::exchange(symbol.addresses, {})) {
    const Symbol& target = symbols[targets.at(address.name)];
    if (target.isFunction() && address.offset < kMostModuleBytes) {
      const uint64_t number = image::addressForIdentity(target.identity) + address.addend;
      variable.initializer.resize(std::max(variable.initializer.size(), address.offset + sizeof number));
      std::memcpy(&variable.initializer[address.offset], &number, sizeof number);
    } else if (isInSegment(target)) {
      variable.relocations.push_back({address.offset, segmentOf(target), target.offset + address.addend});
    } else {
      failAt(symbol, "the initializer of '" + symbol.name + "' needs the address of '" + address.name +
                         "', which is undefined or in shared memory");
    }
  }
  return variable;
}

image::Kernel describeKernel(const Symbol& symbol) {
  Tokens tokens(symbol.text);
  const FunctionHeader header = parseFunctionHeader(tokens);
  image::Kernel kernel;
  kernel.name = symbol.name;
  kernel.address = symbol.identity != 0 ? image::addressForIdentity(symbol.identity) : 0;
  kernel.maxThreads = header.maxThreads;
  kernel.minBlocks = header.minBlocks;
  kernel.requiredBlock = header.requiredBlock;
  uint64_t end = 0;
  for (const Declaration& parameter : header.signature.parameters) {
    const uint64_t offset = roundUp(end, parameter.alignment);
    end = offset + parameter.bytes;
    if (end > image::kMaxParameterBytes) {
      failAt(symbol, "the parameters of '" + symbol.name + "' take more than " +
                         std::to_string(image::kMaxParameterBytes) + " bytes");
    }
    kernel.parameters.push_back({static_cast<uint32_t>(offset), static_cast<uint32_t>(parameter.bytes)});
  }
  return kernel;
}

// Finds what each kernel uses of the few symbols that its description depends on. Kernels may share a large graph of
// calls, so the search follows only the calls that lead to such a symbol.
class Needs {
 public:
  explicit Needs(const std::vector<Symbol>& symbols) : symbols_(symbols), leads_(symbols.size() + 1) {
    const uint32_t anyCallee = symbols.size();
    std::vector<std::vector<uint32_t>> users(leads_.size());
    std::vector<uint32_t> found;
    for (uint32_t index = 0; index < symbols.size(); ++index) {
      const Symbol& symbol = symbols[index];
      for (const Reference& reference : symbol.references) {
        if (symbols[reference.symbol].kind != SymbolKind::Kernel) users[reference.symbol].push_back(index);
      }
      if (symbol.callsIndirectly) users[anyCallee].push_back(index);
      if (mayBeCalledIndirectly(symbol)) users[index].push_back(anyCallee);
      if (isStaticShared(symbol) || waitsForGrid(symbol)) found.push_back(index);
    }
    for (size_t next = 0; next < found.size();) {
      const uint32_t used = found[next++];
      for (const uint32_t user : users[used]) {
        if (leads_[user].empty()) found.push_back(user);
        leads_[user].push_back(used);
      }
    }
  }

  void addTo(image::Kernel& kernel, uint32_t index) const {
    std::vector<uint32_t> reached = {index};
    std::unordered_set<uint32_t> known = {index};
    uint64_t sharedBytes = 0;
    for (size_t next = 0; next < reached.size();) {
      for (const uint32_t used : leads_[reached[next++]]) {
        if (!known.insert(used).second) continue;
        reached.push_back(used);
        if (used == symbols_.size()) continue;
        const Symbol& symbol = symbols_[used];
        kernel.waitsForGrid |= waitsForGrid(symbol);
        if (isStaticShared(symbol))
          sharedBytes = std::min<uint64_t>(roundUp(sharedBytes, symbol.alignment) + symbol.bytes, UINT32_MAX);
      }
    }
    kernel.staticSharedBytes = sharedBytes;
  }

 private:
  static bool isStaticShared(const Symbol& symbol) { return symbol.kind == SymbolKind::Shared && symbol.isDefined(); }
  static bool waitsForGrid(const Symbol& symbol) {
    return !symbol.isDefined() && (image::waitsForGrid(symbol.name) || symbol.name == kGridStateName);
  }

  const std::vector<Symbol>& symbols_;
  // For each symbol, those of its references that lead to one. The last entry stands for an indirect call.
  std::vector<std::vector<uint32_t>> leads_;
};

}  // namespace

image::Image load(const std::vector<image::PtxSource>& sources) {
  image::Image image;
  std::vector<Symbol> symbols;
  for (const image::PtxSource& source : sources) {
    ModuleOutline outline = readModule(source);
    image.architecture = std::max(image.architecture, outline.architecture);
    const uint32_t first = symbols.size();
    for (Symbol& symbol : outline.symbols) {
      for (Reference& reference : symbol.references) reference.symbol += first;
    }
    symbols.insert(symbols.end(), std::move_iterator(outline.symbols.begin()),
                   std::move_iterator(outline.symbols.end()));
  }
  resolveNames(symbols);
  findUnmarkedKernels(symbols);
  for (Symbol& symbol : symbols) {
    if (isInSegment(symbol)) place(symbol, image);
  }
  for (Symbol& symbol : symbols) {
    if (isInSegment(symbol)) image.variables.push_back(describeVariable(symbol, symbols));
  }
  const Needs needs(symbols);
  std::unordered_set<std::string_view> names;
  for (uint32_t index = 0; index < symbols.size(); ++index) {
    const Symbol& symbol = symbols[index];
    if (symbol.kind == SymbolKind::Kernel && symbol.isDefined() && names.insert(symbol.name).second)
      needs.addTo(image.kernels.emplace_back(describeKernel(symbol)), index);
  }
  image.program = std::make_shared<const Program>(std::move(symbols), image.constantBytes);
  return image;
}

}  // namespace cocl::ptx
