#include "image/ptx/module_reader.h"

#include <algorithm>
#include <bit>
#include <charconv>
#include <unordered_map>
#include <unordered_set>

#include "image/kernel_abi.h"
#include "image/ptx/declarations.h"
#include "image/ptx/function_parser.h"
#include "image/ptx/provided_names.h"

namespace cocl::ptx {
namespace {

using Kind = Token::Kind;

constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
// A later minor version only adds instructions, which are refused one by one.
constexpr int kNewestMajorVersion = 9;

std::string_view withoutByteOrderMark(std::string_view text) {
  return text.substr(text.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0);
}

// Never 0. Modules may each have an internal function of one name, which uses other variables in each.
uint64_t identityOf(const Symbol& function, uint64_t moduleHash) {
  return (image::checksum(function.name) + (function.linkage == Linkage::Internal ? moduleHash : 0)) | 1;
}

class ModuleReader {
 public:
  ModuleReader(std::string_view text, const std::string& file) : text_(text), file_(file), tokens_(text) {}

  // module = header directive*
  ModuleOutline read() {
    readHeader();
    while (!tokens_.atEnd()) readDirective();
    for (const auto& [user, name] : initialAddresses_) {
      const std::optional<uint32_t> target = find(name);
      if (!target) throw Error("unknown name '" + name + "' in an initializer", symbols()[user].line);
      symbols()[user].references.push_back({name, *target});
      addressesTaken_.insert(*target);
    }
    resolveAliases();
    std::erase_if(addressesTaken_, [&](uint32_t index) { return !symbols()[index].isFunction(); });
    const uint64_t hash = addressesTaken_.empty() ? 0 : image::checksum(text_);
    for (const uint32_t index : addressesTaken_) symbols()[index].identity = identityOf(symbols()[index], hash);
    return std::move(outline_);
  }

 private:
  std::vector<Symbol>& symbols() { return outline_.symbols; }

  // header = ".version" number ".target" target
  void readHeader() {
    if (!tokens_.acceptDirective("version")) tokens_.failExpecting("'.version'");
    const Token version = tokens_.expect(Kind::Double, "a version");
    if (std::bit_cast<double>(version.bits) >= kNewestMajorVersion + 1) {
      throw ModuleError(file_, Error("PTX " + std::string(version.text) + " is newer than cocl", version.line),
                        ModuleError::Cause::NewerVersion);
    }
    if (!tokens_.acceptDirective("target")) tokens_.failExpecting("'.target'");
    readTarget();
    if (outline_.architecture == 0) tokens_.failExpecting("an architecture");
  }

  // target = name ("," name)*
  void readTarget() {
    do {
      const std::string name = tokens_.name();
      if (name.starts_with("sm_") || name.starts_with("compute_")) {
        std::from_chars(&name[name.find('_') + 1], name.data() + name.size(), outline_.architecture);
      } else if (name == "map_f64_to_f32") {
        if (text_.find(".f64") != std::string_view::npos) tokens_.fail("computing doubles as floats is not supported");
      } else if (name != "debug" && !name.starts_with("texmode_")) {
        tokens_.fail("the target '" + name + "' is not supported");
      }
    } while (tokens_.accept(","));
  }

  // directive = position | section | alias | ".pragma" pragma | ".target" target | ".address_size" integer | definition
  void readDirective() {
    if (tokens_.accept(";") || skipSourcePosition(tokens_)) return;
    if (tokens_.acceptDirective("section")) return skipSection();
    if (tokens_.acceptDirective("alias")) return readAlias();
    if (tokens_.acceptDirective("target")) return readTarget();
    if (tokens_.acceptDirective("pragma")) {
      parsePragma(tokens_);
    } else if (tokens_.acceptDirective("address_size")) {
      if (tokens_.peek().bits == 32) tokens_.fail("32-bit addresses are not supported");
      if (tokens_.count() != 64) tokens_.fail("the size of an address must be 64");
    } else {
      readDefinition();
    }
  }

  // section = word "{" token* "}". It holds debugging information.
  void skipSection() {
    tokens_.take();
    tokens_.expect("{");
    while (!tokens_.atEnd() && !tokens_.sees("}")) tokens_.take();
    tokens_.expect("}");
  }

  // alias = name "," name ";"
  void readAlias() {
    const uint32_t alias = expectFunction();
    tokens_.expect(",");
    aliases_[alias] = expectFunction();
    tokens_.expect(";");
  }

  uint32_t expectFunction() {
    const std::optional<uint32_t> found = find(std::string(tokens_.peek().text));
    if (!found || symbols()[*found].kind != SymbolKind::Function) tokens_.failExpecting("a function");
    tokens_.take();
    return *found;
  }

  // This module uses the original. For other modules the alias becomes a copy of it.
  void resolveAliases() {
    for (const auto& [alias, original] : aliases_) {
      const Symbol& copy = symbols()[alias];
      if (copy.isDefined() || !symbols()[original].isDefined() || aliases_.contains(original))
        throw Error("'" + copy.name + "' is not an alias of a definition", copy.line);
    }
    for (Symbol& symbol : symbols()) {
      for (Reference& reference : symbol.references) {
        const auto alias = aliases_.find(reference.symbol);
        if (alias == aliases_.end()) continue;
        if (addressesTaken_.contains(alias->first)) addressesTaken_.insert(alias->second);
        reference.symbol = alias->second;
      }
    }
    for (const auto& [alias, original] : aliases_) {
      const std::string name = symbols()[alias].name;
      symbols()[alias] = symbols()[original];
      symbols()[alias].name = name;
    }
  }

  // definition = (".visible" | ".extern" | ".weak" | ".common")? (declarations | function)
  void readDefinition() {
    Linkage linkage = Linkage::Internal;
    if (tokens_.acceptDirective("visible")) linkage = Linkage::Visible;
    if (tokens_.acceptDirective("weak") || tokens_.acceptDirective("common")) linkage = Linkage::Weak;
    if (tokens_.acceptDirective("extern")) linkage = Linkage::Undefined;
    if (tokens_.seesDirective("entry") || tokens_.seesDirective("func")) return readFunction(linkage);
    if (!seesDeclaration(tokens_)) tokens_.failExpecting("a function or a variable");
    for (Declaration& declared : parseDeclarations(tokens_)) {
      if (!isStatic(declared))
        throw Error("a variable in ." + declared.space + " memory outside a function", declared.line);
      const uint32_t index = declare(declared.name, kindOf(declared), linkage, declared.line);
      if (declared.type == "texref" || declared.type == "surfref") textureReferences_.insert(index);
      if (linkage != Linkage::Undefined || !symbols()[index].isDefined()) describeVariable(index, std::move(declared));
    }
  }

  static SymbolKind kindOf(const Declaration& variable) {
    if (variable.range) throw Error("a range of variables in ." + variable.space + " memory", variable.line);
    if (variable.space == "shared") return SymbolKind::Shared;
    return variable.space == "const" ? SymbolKind::Constant : SymbolKind::Global;
  }

  void describeVariable(uint32_t index, Declaration declared) {
    initialBytes_ += declared.initializer.size();
    if (initialBytes_ > kMostModuleBytes) throw Error("the initializers are too large", declared.line);
    Symbol& variable = symbols()[index];
    variable.bytes = declared.bytes;
    variable.alignment = declared.alignment;
    variable.elementBytes = declared.elementBytes;
    variable.isManaged = declared.isManaged;
    variable.initializer = std::move(declared.initializer);
    variable.addresses = std::move(declared.addresses);
    std::unordered_set<std::string_view> names;
    for (const InitialAddress& address : variable.addresses) {
      if (names.insert(address.name).second) initialAddresses_.emplace_back(index, address.name);
    }
  }

  // What the body of one function uses.
  struct Uses {
    std::vector<Reference> references;
    std::unordered_set<uint32_t> referenced;
    size_t staticVariables = 0;
    bool callsIndirectly = false;
  };

  void readFunction(Linkage linkage) {
    const Token first = tokens_.peek();
    const FunctionHeader header = parseFunctionHeader(tokens_);
    if (header.hasBody && linkage == Linkage::Undefined) linkage = Linkage::Visible;
    const uint32_t index = declare(header.name, header.isKernel ? SymbolKind::Kernel : SymbolKind::Function,
                                   header.hasBody ? linkage : Linkage::Undefined, first.line);
    if (!header.hasBody && symbols()[index].isDefined()) return;
    Uses uses;
    if (header.hasBody) parseFunctionBody(tokens_, [&](Statement statement) { note(statement, header.name, uses); });
    Symbol& function = symbols()[index];
    function.line = first.line;
    function.text = text_.substr(first.offset, tokens_.endOfLast() - first.offset);
    function.references = std::move(uses.references);
    function.callsIndirectly = uses.callsIndirectly;
  }

  void note(Statement& statement, const std::string& function, Uses& uses) {
    if (const auto* instruction = std::get_if<Instruction>(&statement)) {
      // The first name in a call is the callee. A second is the prototype of an indirect call.
      size_t names = 0;
      for (const Operand& operand : instruction->operands) {
        if (instruction->opcode == "call" && operand.kind == Operand::Kind::Name) ++names;
        note(operand, uses, names == 1);
      }
      uses.callsIndirectly |= names > 1;
    } else if (const auto* list = std::get_if<TargetList>(&statement)) {
      for (const std::string& target : list->targets) refer(target, uses, false);
    } else if (auto* declared = std::get_if<Declaration>(&statement); declared && isStatic(*declared)) {
      const uint32_t index = add(function + "." + declared->name, kindOf(*declared), Linkage::Internal, declared->line);
      uses.references.push_back({nameOfStaticVariable(uses.staticVariables++), index});
      describeVariable(index, std::move(*declared));
    }
  }

  void note(const Operand& operand, Uses& uses, bool isCalled) {
    if (operand.name == "%envreg1" || operand.name == "%envreg2") referToGridState(uses);
    if (!operand.name.empty()) refer(operand.name, uses, isCalled);
    for (const Operand& element : operand.elements) note(element, uses, false);
  }

  void referToGridState(Uses& uses) {
    const std::string name(kGridStateName);
    symbols()[declare(name, SymbolKind::Global, Linkage::Undefined, 0)].alignment = alignof(kernel_abi::GridState);
    refer(name, uses, false);
  }

  // A register may hide a symbol of its name, and the reference is then merely needless.
  void refer(const std::string& name, Uses& uses, bool isCalled) {
    const std::optional<uint32_t> found = find(name);
    if (!found) return;
    if (uses.referenced.insert(*found).second)
      uses.references.push_back({textureReferences_.contains(*found) ? nameOfTextureReference(name) : name, *found});
    if (!isCalled) addressesTaken_.insert(*found);
  }

  [[nodiscard]] std::optional<uint32_t> find(const std::string& name) const {
    const auto found = indices_.find(name);
    return found == indices_.end() ? std::nullopt : std::optional(found->second);
  }

  uint32_t add(const std::string& name, SymbolKind kind, Linkage linkage, uint32_t line) {
    Symbol& symbol = symbols().emplace_back();
    symbol.name = name;
    symbol.kind = kind;
    symbol.linkage = linkage;
    symbol.file = file_;
    symbol.line = line;
    return symbols().size() - 1;
  }

  // A symbol may be declared any number of times, and defined once.
  uint32_t declare(const std::string& name, SymbolKind kind, Linkage linkage, uint32_t line) {
    const std::optional<uint32_t> earlier = find(name);
    if (!earlier) return indices_[name] = add(name, kind, linkage, line);
    Symbol& symbol = symbols()[*earlier];
    if (symbol.kind != kind) throw Error("'" + name + "' was declared as something else before", line);
    if (linkage == Linkage::Undefined) return *earlier;
    if (symbol.isDefined()) throw Error("'" + name + "' is defined twice", line);
    symbol.linkage = linkage;
    return *earlier;
  }

  const std::string_view text_;
  const std::string& file_;
  Tokens tokens_;
  ModuleOutline outline_;
  std::unordered_map<std::string, uint32_t> indices_;
  std::unordered_set<uint32_t> addressesTaken_;
  std::unordered_set<uint32_t> textureReferences_;
  std::unordered_map<uint32_t, uint32_t> aliases_;
  std::vector<std::pair<uint32_t, std::string>> initialAddresses_;  // resolved last, since they may look ahead
  uint64_t initialBytes_ = 0;
};

std::string placeOf(const std::string& file, uint32_t line) {
  if (line == 0) return file.empty() ? "" : file + ": ";
  return (file.empty() ? "line " : file + ":") + std::to_string(line) + ": ";
}

}  // namespace

ModuleError::ModuleError(const std::string& file, const Error& error, Cause why)
    : std::runtime_error(placeOf(file, error.line) + error.what()), cause(why) {}

bool isPtx(std::string_view bytes) {
  if (image::isImage(bytes)) return false;
  // An image whose first line is damaged starts with a comment too.
  if (bytes.starts_with("// cocl")) return bytes.find(".version") != std::string_view::npos;
  const std::string_view text = withoutByteOrderMark(bytes);
  const size_t first = text.find_first_not_of(" \t\r\n\f\v");
  return first != std::string_view::npos && (text[first] == '/' || text[first] == '.');
}

void requireModuleFits(uint64_t bytes, const std::string& file) {
  if (bytes > kMostModuleBytes) throw ModuleError(file, Error("the module is larger than the limit of 256 MiB"));
}

ModuleOutline readModule(const image::PtxSource& source) {
  requireModuleFits(source.text.size(), source.name);
  try {
    ModuleOutline outline = ModuleReader(withoutByteOrderMark(source.text), source.name).read();
    for (Symbol& symbol : outline.symbols) symbol.mayFuse = source.mayFuse;
    return outline;
  } catch (const Error& error) {
    throw ModuleError(source.name, error);
  }
}

}  // namespace cocl::ptx
