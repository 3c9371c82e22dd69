#include "translator/ptx/module/lower_module.h"

#include <llvm/Transforms/Utils/ModuleUtils.h>

#include "translator/ir/conventions.h"
#include "translator/ptx/module/lower_function.h"
#include "translator/ptx/module/signatures.h"

namespace cocl::ptx {
namespace {

using llvm::GlobalValue;

unsigned spaceOf(const Symbol& variable) {
  if (variable.kind == SymbolKind::Shared) return kSharedSpace;
  return variable.kind == SymbolKind::Constant ? kConstantSpace : kGlobalSpace;
}

// Calls `bytes` with each stretch of a variable that has no address in it, and `address` with each address, in order.
void forEachPiece(const Symbol& variable, llvm::function_ref<void(llvm::ArrayRef<uint8_t>, uint64_t zeros)> bytes,
                  llvm::function_ref<void(const InitialAddress&)> address) {
  uint64_t start = 0;
  const auto bytesUpTo = [&](uint64_t end) {
    const llvm::ArrayRef<uint8_t> given = llvm::ArrayRef(variable.initializer).take_front(end);
    const llvm::ArrayRef<uint8_t> piece = given.drop_front(std::min(start, given.size()));
    bytes(piece, end - start - piece.size());
  };
  for (const InitialAddress& next : variable.addresses) {
    bytesUpTo(next.offset);
    address(next);
    start = next.offset + sizeof(uint64_t);
  }
  bytesUpTo(variable.bytes);
}

class ModuleLowering {
 public:
  // A program that has been loaded has placed its variables, and is linked with nothing more.
  ModuleLowering(const std::vector<Symbol>& symbols, llvm::Module& module, bool isLoaded)
      : module_(module), context_(module.getContext()), isLoaded_(isLoaded) {
    for (const Symbol& symbol : symbols) {
      DeclaredSymbol& declared = declared_.emplace_back(DeclaredSymbol{symbol, nullptr, {}});
      explainErrors(symbol, [&] { symbol.isFunction() ? declareFunction(declared) : declareVariable(declared); });
    }
  }

  std::vector<std::string> check() {
    std::vector<std::string> problems;
    for (const DeclaredSymbol& declared : declared_) {
      if (!declared.symbol.isFunction() || !declared.symbol.isDefined()) continue;
      try {
        explainErrors(declared.symbol, [&] { lowerFunction(declared, declared_, false); });
      } catch (const ModuleError& error) {
        problems.push_back(error.what() + std::string(", so '") + declared.symbol.name + "' cannot run");
      }
      llvm::cast<llvm::Function>(declared.object)->deleteBody();
    }
    return problems;
  }

  void lower(std::optional<bool> hasPtx) {
    llvm::SmallVector<GlobalValue*> callees;
    for (const DeclaredSymbol& declared : declared_) {
      const Symbol& symbol = declared.symbol;
      if (!symbol.isDefined() || symbol.kind == SymbolKind::Shared) continue;
      if (symbol.isFunction()) explainErrors(symbol, [&] { lowerFunction(declared, declared_, hasPtx); });
      if (!symbol.isFunction() && !isLoaded_) initialize(declared);
      if (isLoaded_ && mayBeCalledIndirectly(symbol)) callees.push_back(declared.object);
    }
    // A pointer to one of these may come from a variable or another kernel, neither of which is here.
    if (!callees.empty()) llvm::appendToCompilerUsed(module_, callees);
  }

 private:
  static void explainErrors(const Symbol& symbol, llvm::function_ref<void()> step) {
    try {
      step();
    } catch (const Error& error) {
      throw ModuleError(symbol.file, error.line != 0 ? error : Error(error.what(), symbol.line));
    }
  }

  // The suffix keeps a name apart from those of the device library, which instructions are lowered to.
  [[nodiscard]] std::string nameOf(const Symbol& symbol) const {
    const bool isPrivate = isLoaded_ || (symbol.linkage == Linkage::Internal && symbol.isFunction());
    return isPrivate && symbol.isDefined() && symbol.kind != SymbolKind::Kernel ? symbol.name + ".ptx" : symbol.name;
  }

  static GlobalValue::LinkageTypes linkageOf(const Symbol& symbol) {
    if (symbol.linkage == Linkage::Weak) return GlobalValue::WeakODRLinkage;
    return symbol.linkage == Linkage::Internal ? GlobalValue::InternalLinkage : GlobalValue::ExternalLinkage;
  }

  void declareFunction(DeclaredSymbol& declared) {
    const Symbol& symbol = declared.symbol;
    Tokens tokens(symbol.text, symbol.line);
    const FunctionHeader header = parseFunctionHeader(tokens);
    const bool isKernel = symbol.kind == SymbolKind::Kernel;
    declared.signature = header.signature;
    llvm::Function* function = llvm::Function::Create(functionTypeOf(header.signature, isKernel, context_),
                                                      linkageOf(symbol), nameOf(symbol), module_);
    function->setAttributes(attributesOf(header.signature, context_));
    function->addFnAttr(kFromPtx);
    if (isKernel) function->setCallingConv(llvm::CallingConv::PTX_Kernel);
    if (header.maxThreads != 0) function->addFnAttr("nvvm.maxntid", llvm::utostr(header.maxThreads));
    if (header.minBlocks != 0) function->addFnAttr("nvvm.minctasm", llvm::utostr(header.minBlocks));
    if (isLoaded_ && symbol.identity != 0) function->addFnAttr(kFunctionIdentity, llvm::utostr(symbol.identity));
    declared.object = function;
  }

  void declareVariable(DeclaredSymbol& declared) {
    const Symbol& symbol = declared.symbol;
    const bool isShared = symbol.kind == SymbolKind::Shared, isConstant = symbol.kind == SymbolKind::Constant;
    const bool isInitializedHere = symbol.isDefined() && !isShared && !isLoaded_;
    llvm::Type* type = isInitializedHere ? typeOfInitializer(symbol) : bytes(symbol.bytes);
    auto* variable = new llvm::GlobalVariable(module_, type, isConstant, GlobalValue::ExternalLinkage, nullptr,
                                              nameOf(symbol), nullptr, GlobalValue::NotThreadLocal, spaceOf(symbol));
    variable->setAlignment(llvm::Align(symbol.alignment));
    declared.object = variable;
    if (!symbol.isDefined()) return;
    if (isShared || !isLoaded_) variable->setLinkage(linkageOf(symbol));
    if (isShared) return variable->setInitializer(llvm::UndefValue::get(type));
    if (isLoaded_)
      return variable->addAttribute(isConstant ? kConstantOffset : kWritableOffset, llvm::utostr(symbol.offset));
    // The host may look up any of them, and write it.
    variable->setExternallyInitialized(true);
    if (symbol.isManaged) variable->addAttribute(kManaged);
  }

  llvm::Type* bytes(uint64_t count) { return llvm::ArrayType::get(llvm::Type::getInt8Ty(context_), count); }

  llvm::Type* typeOfInitializer(const Symbol& variable) {
    llvm::SmallVector<llvm::Type*> fields;
    forEachPiece(
        variable, [&](auto given, uint64_t zeros) { fields.append({bytes(given.size()), bytes(zeros)}); },
        [&](const InitialAddress&) { fields.push_back(llvm::PointerType::getUnqual(context_)); });
    return llvm::StructType::get(context_, fields, true);
  }

  void initialize(const DeclaredSymbol& declared) {
    llvm::StringMap<llvm::Constant*> targets;
    for (const Reference& reference : declared.symbol.references) {
      targets[reference.name] = llvm::ConstantExpr::getPointerBitCastOrAddrSpaceCast(
          declared_[reference.symbol].object, llvm::PointerType::getUnqual(context_));
    }
    llvm::SmallVector<llvm::Constant*> fields;
    llvm::IRBuilder<> constants(context_);
    forEachPiece(
        declared.symbol,
        [&](auto given, uint64_t zeros) {
          fields.append({llvm::ConstantDataArray::get(context_, given), llvm::Constant::getNullValue(bytes(zeros))});
        },
        [&](const InitialAddress& address) {
          fields.push_back(llvm::ConstantExpr::getGetElementPtr(constants.getInt8Ty(), targets[address.name],
                                                                constants.getInt64(address.addend)));
        });
    llvm::cast<llvm::GlobalVariable>(declared.object)->setInitializer(llvm::ConstantStruct::getAnon(fields, true));
  }

  llvm::Module& module_;
  llvm::LLVMContext& context_;
  const bool isLoaded_;
  std::vector<DeclaredSymbol> declared_;
};

}  // namespace

void lowerModule(const ModuleOutline& outline, llvm::Module& module) {
  ModuleLowering(outline.symbols, module, false).lower(std::nullopt);
}

std::vector<std::string> checkFunctions(const ModuleOutline& outline, llvm::Module& module) {
  return ModuleLowering(outline.symbols, module, true).check();
}

void lowerExcerpt(const Excerpt& excerpt, bool hasPtx, llvm::Module& module) {
  ModuleLowering(excerpt.symbols, module, true).lower(hasPtx);
}

}  // namespace cocl::ptx
