// The declaration of a built-in is named `builtin.NAME.OVERLOAD`, or if it is unlisted
// `opencl.OVERLOAD+REQUIREMENT+...:SPELLING`.
#include "translator/ir/builtins.h"

#include <llvm/ADT/StringMap.h>

#include "translator/ir/diagnostics.h"
#include "translator/ir/ir_editing.h"

namespace cocl {
namespace {

constexpr StringLiteral kListedPrefix = "builtin.";
constexpr StringLiteral kUnlistedPrefix = "opencl.";
constexpr StringLiteral kDefinition = "cocl.opencl-definition";

struct Row {
  StringLiteral name;
  StringLiteral spelling;
  unsigned properties;
};

constexpr std::array kRows = {
#define BUILTIN(name, spelling, properties) Row{#name, spelling, properties},
#include "translator/ir/builtins.def"
#undef BUILTIN
    Row{"Unlisted", "", kDivergent},
};

const Row& rowOf(Builtin builtin) { return kRows[static_cast<size_t>(builtin)]; }

Builtin builtinNamed(StringRef name) {
  static const StringMap<Builtin> byName = [] {
    StringMap<Builtin> map;
    for (const auto [index, row] : enumerate(kRows)) map[row.name] = static_cast<Builtin>(index);
    return map;
  }();
  const auto found = byName.find(name);
  if (found == byName.end()) internalError("builtins.def has no " + name);
  return found->second;
}

// For a built-in, or a call to one.
const Function& calleeOf(const Value& value) {
  return isa<CallInst>(value) ? *cast<CallInst>(value).getCalledFunction() : cast<Function>(value);
}

// One without arguments may read a register, such as the lane's number.
bool dependsOnlyOnArguments(const Function& builtin) { return builtin.doesNotAccessMemory() && !builtin.arg_empty(); }

FunctionType* signatureFor(Type* result, ArrayRef<Value*> arguments) {
  return FunctionType::get(result, map_to_vector(arguments, [](Value* value) { return value->getType(); }), false);
}

}  // namespace

std::optional<Builtin> builtinOf(const Value& value) {
  const auto* call = dyn_cast<CallInst>(&value);
  const Function* function = call ? call->getCalledFunction() : dyn_cast<Function>(&value);
  if (!function || !function->isDeclaration()) return std::nullopt;
  StringRef name = function->getName();
  if (name.consume_front(kListedPrefix)) return builtinNamed(name.split('.').first);
  return name.starts_with(kUnlistedPrefix) ? std::optional(Builtin::Unlisted) : std::nullopt;
}

bool isBuiltinWith(BuiltinProperty property, const Value& value) {
  const std::optional<Builtin> builtin = builtinOf(value);
  if (builtin == Builtin::Unlisted && dependsOnlyOnArguments(calleeOf(value))) return false;
  return builtin && (rowOf(*builtin).properties & property) != 0;
}

StringRef spellingOf(const Function& builtin) {
  const Builtin which = builtinOf(builtin).value_or(Builtin::Unlisted);
  return which == Builtin::Unlisted ? builtin.getName().split(':').second : StringRef(rowOf(which).spelling);
}

Function& declareUnlisted(Module& module, FunctionType* type, const Twine& spelling) {
  return *cast<Function>(module.getOrInsertFunction((kUnlistedPrefix + "made:" + spelling).str(), type).getCallee());
}

void defineInOpenClC(Function& builtin, StringRef text) { builtin.addFnAttr(kDefinition, text); }

StringRef openClDefinitionOf(const Function& builtin) { return builtin.getFnAttribute(kDefinition).getValueAsString(); }

void redeclareForArguments(CallInst& call) {
  const Function& builtin = *call.getCalledFunction();
  const auto types = map_to_vector(call.args(), [](const Value* argument) { return argument->getType(); });
  std::string name = kUnlistedPrefix.str();
  for (const Type* type : types) {
    if (type->isPointerTy()) name += "p" + std::to_string(type->getPointerAddressSpace());
  }
  name += builtin.getName().drop_front(kUnlistedPrefix.size());
  call.setCalledFunction(call.getModule()->getOrInsertFunction(name, FunctionType::get(call.getType(), types, false),
                                                               builtin.getAttributes()));
}

SmallVector<StringRef> requirementsOf(const Value& value) {
  SmallVector<StringRef> requirements;
  if (builtinOf(value) != Builtin::Unlisted) return requirements;
  calleeOf(value).getName().split(':').first.split('+').second.split(requirements, '+', -1, false);
  for (StringRef& requirement : requirements) requirement = requirement.trim();
  return requirements;
}

std::optional<uint64_t> dimensionOf(const Value& value, Builtin query) {
  if (!isa<CallInst>(value) || builtinOf(value) != query) return std::nullopt;
  const auto* dimension = dyn_cast<ConstantInt>(cast<CallInst>(value).getArgOperand(0));
  return dimension ? std::optional(dimension->getZExtValue()) : std::nullopt;
}

CallInst* callBuiltin(IRBuilderBase& builder, Builtin builtin, Type* result, ArrayRef<Value*> arguments) {
  FunctionType* signature = signatureFor(result, arguments);
  const std::string name = (kListedPrefix + rowOf(builtin).name + "." + toText(*signature)).str();
  auto* function = cast<Function>(moduleOf(builder).getOrInsertFunction(name, signature).getCallee());
  function->setDoesNotThrow();
  function->setWillReturn();
  if ((rowOf(builtin).properties & kHasEffects) == 0) function->setDoesNotAccessMemory();
  return builder.CreateCall(function, arguments);
}

CallInst* callForDimension(IRBuilderBase& builder, Builtin query, uint32_t dimension) {
  return callBuiltin(builder, query, builder.getInt32Ty(), builder.getInt32(dimension));
}

SmallVector<CallInst*> callsTo(Module& module, Builtin builtin) {
  return filter_to_vector(collect<CallInst>(module), [&](const CallInst* call) { return builtinOf(*call) == builtin; });
}

void replaceQueries(Module& module, Builtin query, function_ref<Value*(IRBuilderBase&, uint32_t)> answer) {
  for (CallInst* call : callsTo(module, query)) {
    IRBuilder<> builder(call);
    if (const std::optional<uint64_t> dimension = dimensionOf(*call, query)) {
      replace(*call, answer(builder, *dimension));
      continue;
    }
    // The dimension is a variable where the optimiser has merged the calls for several dimensions.
    Value* chosen = answer(builder, 0);
    for (const uint32_t other : {1, 2}) {
      Value* isOther = builder.CreateICmpEQ(call->getArgOperand(0), builder.getInt32(other));
      chosen = builder.CreateSelect(isOther, answer(builder, other), chosen);
    }
    replace(*call, chosen);
  }
}

CallInst* callPtx(IRBuilderBase& builder, Type* result, const Twine& text, StringRef constraints,
                  ArrayRef<Value*> arguments, Effects effects) {
  const bool pure = effects == Effects::None;
  const std::string all =
      pure ? constraints.str() : (constraints + (constraints.empty() ? "" : ",") + "~{memory}").str();
  CallInst* call =
      builder.CreateCall(InlineAsm::get(signatureFor(result, arguments), text.str(), all, !pure), arguments);
  if (pure) call->setDoesNotAccessMemory();
  return call;
}

}  // namespace cocl
