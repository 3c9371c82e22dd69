// The functions and variables of PTX modules. A function stays text until a kernel that may call it is translated.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "image/ptx/syntax.h"

namespace cocl::ptx {

enum class SymbolKind : uint8_t { Kernel, Function, Global, Constant, Shared };
enum class Linkage : uint8_t { Undefined, Weak, Visible, Internal };

// A name in a function or an initializer, and the place in the same list of the symbol that it means.
struct Reference {
  std::string name;
  uint32_t symbol = 0;
};

struct Symbol {
  std::string name;
  SymbolKind kind = SymbolKind::Function;
  Linkage linkage = Linkage::Undefined;
  std::vector<Reference> references;
  std::string file;
  uint32_t line = 0;

  // Of a function.
  std::string text;     // from .entry or .func on
  bool mayFuse = true;  // see image::PtxSource
  bool callsIndirectly = false;
  uint64_t identity = 0;  // from which its address is made; 0 if nothing takes that

  // Of a variable.
  uint64_t bytes = 0;
  uint64_t alignment = 1;
  uint64_t elementBytes = 0;  // 0 unless it is an array
  uint64_t offset = 0;        // in its segment
  bool isManaged = false;
  std::vector<uint8_t> initializer;
  std::vector<InitialAddress> addresses;

  [[nodiscard]] bool isFunction() const { return kind == SymbolKind::Kernel || kind == SymbolKind::Function; }
  [[nodiscard]] bool isDefined() const { return linkage != Linkage::Undefined; }
};

inline bool mayBeCalledIndirectly(const Symbol& symbol) {
  return symbol.kind == SymbolKind::Function && symbol.isDefined() && symbol.identity != 0;
}

// All that the translator needs for one kernel. Its variables have been laid out, and have no initial values here.
struct Excerpt {
  std::vector<Symbol> symbols;  // the kernel first
  uint64_t constantBytes = 0;   // of all the module's .const variables
};

// What a function's references call the `ordinal`th variable that it declares in global, constant or shared memory.
inline std::string nameOfStaticVariable(size_t ordinal) { return "." + std::to_string(ordinal); }

inline bool isStatic(const Declaration& declaration) {
  return declaration.space == "global" || declaration.space == "const" || declaration.space == "shared";
}

}  // namespace cocl::ptx
