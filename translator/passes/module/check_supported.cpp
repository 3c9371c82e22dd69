// Reports to the user everything that cannot be translated. It runs after optimisation, so that only code that a kernel
// can reach counts, and before line tables are stripped. Whatever it accepts must get through every later pass.
#include <llvm/Demangle/Demangle.h>

#include "translator/analysis/kernel_description.h"
#include "translator/ir/intrinsic_families.h"
#include "translator/passes/passes.h"

namespace cocl {
namespace {

constexpr unsigned kWidestAtomic = 64;
constexpr unsigned kWidestConversion = 128;

bool isProvidedLater(const GlobalValue& symbol, const DeviceLibrary& library) {
  if (const auto* function = dyn_cast<Function>(&symbol)) {
    return is_contained({kPtxQuery, kSpillQuery, kExitPrimitive}, symbol.getName()) || library.definitionOf(*function);
  }
  const auto& variable = cast<GlobalVariable>(symbol);
  if (variable.hasAttribute(kWritableOffset) || variable.hasAttribute(kConstantOffset)) return true;
  return symbol.getAddressSpace() == kSharedSpace || findContextVariable(symbol.getName()) ||
         registersOfBuiltinVariable(symbol.getName());
}

Type* findUnsupportedType(Type* type) {
  if (type->isFloatingPointTy() && !isScalarType(type)) return type;
  for (Type* part : type->subtypes()) {
    if (Type* found = findUnsupportedType(part)) return found;
  }
  return nullptr;
}

std::string sourceNameOf(const Type& type) {
  if (type.isHalfTy()) return "_Float16 (use __half)";
  if (type.isBFloatTy()) return "__bf16 (use __nv_bfloat16)";
  return type.isFP128Ty() ? "__float128" : "long double";
}

class Checker {
 public:
  Checker(const DeviceLibrary& library, Diagnostics& diagnostics) : library_(library), diagnostics_(diagnostics) {}

  void check(Function& function) {
    if (isKernel(function) && !function.arg_empty()) {
      const image::Parameter last = parametersOf(function).back();
      if (const uint64_t bytes = uint64_t{last.offset} + last.size; bytes > image::kMaxParameterBytes) {
        diagnostics_.error(function, formatv("the parameters of '{0}' take {1} bytes, and the limit is {2}",
                                             demangle(function.getName()), bytes, image::kMaxParameterBytes));
      }
    }
    for (const Instruction& instruction : instructions(function)) {
      for (const Value* operand : instruction.operand_values()) checkSymbols(*operand, &instruction);
      if (const std::string construct = unsupportedConstruct(instruction); !construct.empty()) {
        diagnostics_.error(instruction, construct + " is not supported in device code");
      }
    }
  }

  void checkSymbols(const Value& value, const Instruction* user) {
    const auto* constant = dyn_cast<Constant>(&value);
    if (!constant || isa<ConstantData>(constant)) return;
    const auto* symbol = dyn_cast<GlobalValue>(constant);
    if (!symbol) {
      for (const Value* part : constant->operand_values()) checkSymbols(*part, user);
      return;
    }
    StringRef name = symbol->getName();
    if (!symbol->isDeclaration() || name.starts_with("llvm.") || isProvidedLater(*symbol, library_)) return;
    if (name.consume_front(kUnsupportedPrefix)) {
      report(user, name);
    } else if (undefined_.insert(symbol).second) {
      report(user, Twine("undefined device ") + (isa<Function>(symbol) ? "function" : "variable") + " '" +
                       demangle(name) + "'");
    }
  }

 private:
  void report(const Instruction* user, const Twine& message) {
    if (user) {
      diagnostics_.error(*user, message);
    } else {
      diagnostics_.error(message);
    }
  }

  [[nodiscard]] std::string unsupportedConstruct(const Instruction& instruction) const {
    const auto involves = [&](function_ref<bool(Type*)> test) {
      return test(instruction.getType()) ||
             any_of(instruction.operand_values(), [&](const Value* operand) { return test(operand->getType()); });
    };
    const auto isWiderThan = [&](unsigned bits) {
      return involves([&](const Type* type) { return type->getScalarSizeInBits() > bits; });
    };
    if (Type* type = nullptr; involves([&](Type* part) { return (type = findUnsupportedType(part)) != nullptr; })) {
      return "the type " + sourceNameOf(*type);
    }
    if (instruction.isAtomic() && isWiderThan(kWidestAtomic)) return "an atomic operation of more than 64 bits";
    if (isa<FPToSIInst, FPToUIInst, SIToFPInst, UIToFPInst>(instruction) && isWiderThan(kWidestConversion)) {
      return "a conversion between floating point and an integer of more than 128 bits";
    }
    if (const auto* array = dyn_cast<AllocaInst>(&instruction); array && !isa<Constant>(array->getArraySize())) {
      return "alloca or an array of variable length";
    }
    if (isa<IndirectBrInst, CallBrInst>(instruction)) return "a computed goto";
    if (isa<InvokeInst, ResumeInst>(instruction)) return "exception handling";
    const auto* call = dyn_cast<CallInst>(&instruction);
    return call ? unsupportedCall(*call) : "";
  }

  [[nodiscard]] std::string unsupportedCall(const CallInst& call) const {
    const auto* callee = dyn_cast<Function>(call.getCalledOperand());
    if (!callee) return "";
    if (!call.getCalledFunction()) return "calling '" + demangle(callee->getName()) + "' with another signature";
    const Intrinsic::ID id = callee->getIntrinsicID();
    if (id == Intrinsic::stacksave || id == Intrinsic::stackrestore) return "alloca or an array of variable length";
    if (callee->isIntrinsic() && familyOf(id) == IntrinsicFamily::None && !library_.definitionOf(*callee)) {
      return "the built-in operation " + callee->getName().str();
    }
    return "";
  }

  const DeviceLibrary& library_;
  Diagnostics& diagnostics_;
  SmallPtrSet<const GlobalValue*, 8> undefined_;
};

}  // namespace

void checkSupported(Module& module, PassContext& context) {
  Checker checker(context.library, context.diagnostics);
  for (Function* function : definitions(module)) checker.check(*function);
  for (const GlobalVariable& variable : module.globals()) {
    if (variable.getName() == "llvm.global_ctors" && !variable.getInitializer()->isNullValue()) {
      context.diagnostics.error("dynamic initialisation of a device variable is not supported");
    } else if (variable.hasInitializer()) {
      checker.checkSymbols(*variable.getInitializer(), nullptr);
    }
  }
}

}  // namespace cocl
