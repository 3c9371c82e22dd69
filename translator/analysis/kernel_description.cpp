#include "translator/analysis/kernel_description.h"

#include <llvm/Demangle/Demangle.h>

#include "translator/analysis/address_spaces.h"
#include "translator/ir/conventions.h"
#include "translator/ir/ir_editing.h"

namespace cocl {
namespace {

constexpr size_t kLongestName = 48;

uint32_t needsOf(const Instruction& instruction) {
  uint32_t needs = 0;
  const auto isDouble = [](const Value* value) { return value->getType()->getScalarType()->isDoubleTy(); };
  if (isDouble(&instruction) || any_of(instruction.operand_values(), isDouble)) needs |= image::kNeedsDouble;
  if (isBuiltinWith(kNeedsAtomics64, instruction)) needs |= image::kNeedsAtomics64;
  if (builtinOf(instruction) == Builtin::StackBytes) needs |= image::kNeedsStack;
  return needs;
}

bool isLocalMemory(const image::Argument& argument) {
  return argument.kind == image::ArgumentKind::DynamicShared || argument.kind == image::ArgumentKind::Scratch;
}

bool needsRealSharedMemory(const CallInst* call) {
  return call->isInlineAsm() && cast<InlineAsm>(call->getCalledOperand())->getAsmString().contains(".shared");
}

bool isGlobalPointer(const Value& value) {
  return value.getType()->isPointerTy() && value.getType()->getPointerAddressSpace() == kGlobalSpace;
}

// Differences and the lowest bits are the same wherever the runtime keeps a copy of the memory.
bool convertsGlobalAddress(const Instruction* instruction) {
  if (isa<IntToPtrInst>(instruction)) return isGlobalPointer(*instruction);
  return isa<PtrToIntInst>(instruction) && isGlobalPointer(*instruction->getOperand(0)) &&
         !all_of(instruction->users(), [](const User* user) { return dropsAddress(*cast<Instruction>(user)); });
}

// The printer cannot put a look-up around an address that is inside the text.
bool accessesGlobalMemoryInPtx(const CallInst* call) {
  return call->isInlineAsm() && cast<InlineAsm>(call->getCalledOperand())->getAsmString().contains('[') &&
         !cast<InlineAsm>(call->getCalledOperand())->getAsmString().starts_with("atom.shared");
}

// Barriers, fences and atomics are all built-ins with effects.
bool mayCommunicate(const Instruction* instruction) {
  const auto* call = dyn_cast<CallInst>(instruction);
  if (!call) return instruction->isVolatile();
  return (call->isInlineAsm() || call->getCalledFunction()->isDeclaration()) && call->mayWriteToMemory();
}

struct PrivateMemory {
  uint64_t bytes = 0;
  uint64_t stacks = 0;
};

// At most what one thread needs. A driver may inline each call, and PoCL then keeps all the copies' arrays at once.
PrivateMemory privateMemoryOf(Function& kernel) {
  constexpr uint64_t kDriversAlignment = 64;
  DenseMap<const Function*, PrivateMemory> totals;
  for (Function* function : calleesFirst(kernel)) {
    // In the looped form, the kernel's arrays hold the shares of all threads.
    const bool isLooped = function->hasFnAttribute(kThreadBytes);
    PrivateMemory total{.bytes = function->getFnAttributeAsParsedInteger(kThreadBytes)};
    for (const AllocaInst* array : collect<AllocaInst>(*function)) {
      if (array->hasMetadata(kStackMetadata)) {
        ++total.stacks;
      } else if (!isLooped) {
        total.bytes += alignTo(bytesOf(*array), kDriversAlignment);
      }
    }
    SmallPtrSet<const Function*, 8> called;
    for (const CallInst* call : collect<CallInst>(*function)) {
      const Function* callee = call->getCalledFunction();
      if (!callee || (callee->hasFnAttribute(Attribute::NoInline) && !called.insert(callee).second)) continue;
      total.bytes += totals.lookup(callee).bytes;
      total.stacks += totals.lookup(callee).stacks;
    }
    totals[function] = {.bytes = std::min<uint64_t>(total.bytes, UINT32_MAX),
                        .stacks = std::min<uint64_t>(total.stacks, UINT32_MAX)};
  }
  return totals[&kernel];
}

}  // namespace

std::vector<image::Parameter> parametersOf(const Function& kernel) {
  const DataLayout& layout = kernel.getDataLayout();
  std::vector<image::Parameter> parameters;
  uint64_t end = 0;
  for (const Argument& argument : kernel.args()) {
    Type* type = argument.hasByValAttr() ? argument.getParamByValType() : argument.getType();
    Align alignment = layout.getABITypeAlign(type);
    if (argument.hasByValAttr()) alignment = argument.getParamAlign().value_or(alignment);
    const uint64_t offset = alignTo(end, alignment);
    end = offset + layout.getTypeAllocSize(type);
    parameters.push_back({.offset = static_cast<uint32_t>(offset), .size = static_cast<uint32_t>(end - offset)});
  }
  return parameters;
}

image::Kernel describeKernel(const Function& kernel) {
  image::Kernel description;
  description.name = kernel.getName();
  description.address = kernel.getFnAttributeAsParsedInteger(kKernelAddress);
  description.parameters = parametersOf(kernel);
  description.maxThreads = kernel.getFnAttributeAsParsedInteger("nvvm.maxntid");
  description.minBlocks = kernel.getFnAttributeAsParsedInteger("nvvm.minctasm");
  return description;
}

bool hasHostAtomics(Module& kernelModule) {
  const SyncScope::ID host = kernelModule.getContext().getOrInsertSyncScopeID(kHostScope);
  return any_of(collect(kernelModule), [&](const Instruction* access) {
    return isa<AtomicRMWInst, AtomicCmpXchgInst>(access) && getAtomicSyncScopeID(access) == host;
  });
}

uint32_t staticSharedBytesOf(const Module& kernelModule) {
  uint64_t bytes = 0;
  for (const GlobalVariable& variable : kernelModule.globals()) {
    if (variable.getAddressSpace() != kSharedSpace || variable.isDeclaration()) continue;
    bytes = alignTo(bytes, variable.getAlign().valueOrOne()) + bytesOf(kernelModule, variable.getValueType());
  }
  return std::min<uint64_t>(bytes, UINT32_MAX);
}

image::KernelCode describeCode(Module& kernelModule, image::Profile profile, const TranslateOptions& options) {
  Function& kernel = kernelOf(kernelModule);
  image::KernelCode code;
  code.profile = profile;
  code.entry = "k_" + readableName(kernel.getName());
  for (const Argument& argument : kernel.args()) {
    if (const auto description = descriptionOf(argument)) code.arguments.push_back(*description);
  }
  for (const Instruction* instruction : collect(kernelModule)) code.needs |= needsOf(*instruction);
  if (kernel.hasFnAttribute(kFollowsStoredPointers)) code.needs |= image::kNeedsStableAddresses;
  if ((kernel.hasFnAttribute(kFollowsStoredPointers) || any_of(collect(kernelModule), convertsGlobalAddress)) &&
      none_of(collect<CallInst>(kernelModule), accessesGlobalMemoryInPtx))
    code.needs |= image::kNeedsProgramAddresses;
  if (options.flushToZero) code.needs |= image::kNeedsFlushToZero;
  for (const image::Argument& argument : code.arguments) {
    if (argument.kind != image::ArgumentKind::GridState) continue;
    code.needs |= argument.size > 0 ? image::kNeedsRelaunch : image::kNeedsResidentGrid;
  }
  const PrivateMemory memory = privateMemoryOf(kernel);
  code.threadBytes = memory.bytes;
  code.stacks = memory.stacks;
  code.canRestrict = (code.needs & image::kNeedsStableAddresses) == 0 && !kernel.hasFnAttribute(kThreadBytes) &&
                     none_of(collect(kernelModule), mayCommunicate);
  code.arrayBytes = staticSharedBytesOf(kernelModule);
  code.canSpill = code.arrayBytes == 0 && any_of(code.arguments, isLocalMemory) &&
                  !kernel.hasFnAttribute(kHoldsSharedAddresses) &&
                  none_of(collect<CallInst>(kernelModule), needsRealSharedMemory) &&
                  functionsThatLocateTheBlock(kernelModule).empty();
  return code;
}

SmallSetVector<Function*, 8> functionsThatLocateTheBlock(Module& kernelModule) {
  auto functions = functionsReaching(kernelModule, [](const Instruction& instruction) {
    return builtinOf(instruction) == Builtin::GroupId || builtinOf(instruction) == Builtin::GroupCount;
  });
  functions.remove(&kernelOf(kernelModule));
  return functions;
}

std::string readableName(StringRef symbol) {
  std::string name = symbol.str();
  ItaniumPartialDemangler demangler;
  const std::string mangled = symbol.split('.').first.str();
  if (!demangler.partialDemangle(mangled.c_str()) && demangler.isFunction()) {
    const std::unique_ptr<char, decltype(&std::free)> base(demangler.getFunctionBaseName(nullptr, nullptr), std::free);
    if (base) name = base.get();
  }
  name.resize(std::min(name.size(), kLongestName));
  std::ranges::replace_if(name, [](char character) { return !isAlnum(character); }, '_');
  return name;
}

}  // namespace cocl
