#include "translator/analysis/kernel_description.h"

#include <llvm/Demangle/Demangle.h>

#include "image/kernel_abi.h"
#include "translator/analysis/address_spaces.h"
#include "translator/ir/conventions.h"
#include "translator/ir/ir_editing.h"

namespace cocl {
namespace {

constexpr size_t kLongestName = 48;

uint32_t traitsOf(const Instruction& instruction, const image::Target& target) {
  uint32_t traits = 0;
  const auto isDouble = [](const Value* value) { return value->getType()->getScalarType()->isDoubleTy(); };
  if (isDouble(&instruction) || any_of(instruction.operand_values(), isDouble)) traits |= image::kNeedsDouble;
  if (isBuiltinWith(kNeedsAtomics64, instruction)) traits |= image::kNeedsAtomics64;
  if (isBuiltinWith(kNeedsOpenClC2, instruction) || is_contained(requirementsOf(instruction), kOpenClC2))
    traits |= image::kNeedsOpenClC2;
  if (builtinOf(instruction) == Builtin::Barrier) traits |= image::kHasBarriers;
  const bool divides = instruction.getOpcode() == Instruction::FDiv || builtinOf(instruction) == Builtin::Sqrt;
  if (divides && instruction.getType()->getScalarType()->isFloatTy() && target.exactDivide)
    traits |= image::kNeedsExactDivide;
  return traits;
}

bool isGlobalPointer(const Value& value) {
  return value.getType()->isPointerTy() && value.getType()->getPointerAddressSpace() == kGlobalSpace;
}

// Whether the instruction depends on the numeric value of a global address. Differences of addresses and their lowest
// bits do not count, since they are the same wherever the runtime keeps a copy of the memory.
bool convertsGlobalAddress(const Instruction* instruction) {
  if (isa<IntToPtrInst>(instruction)) return isGlobalPointer(*instruction);
  return isa<PtrToIntInst>(instruction) && isGlobalPointer(*instruction->getOperand(0)) &&
         !all_of(instruction->users(), [](const User* user) { return dropsAddress(*cast<Instruction>(user)); });
}

bool subtractsGlobalAddress(const Instruction* instruction) {
  const auto* address =
      instruction->getOpcode() == Instruction::Sub ? dyn_cast<PtrToIntInst>(instruction->getOperand(1)) : nullptr;
  return address && isGlobalPointer(*address->getOperand(0));
}

// PTX takes a global or generic address as a 64-bit integer.
bool mayAccessGlobalMemoryInPtx(const CallInst* call) {
  return call->isInlineAsm() && call->mayReadOrWriteMemory() && any_of(call->args(), [](const Value* argument) {
           const auto* cast = dyn_cast<PtrToIntInst>(argument);
           if (cast && cast->getPointerAddressSpace() == kSharedSpace) return false;
           return argument->getType()->isIntegerTy(64) || argument->getType()->isPointerTy();
         });
}

// Barriers, fences and atomics are all built-ins with effects.
bool mayCommunicate(const Instruction* instruction) {
  const auto* call = dyn_cast<CallInst>(instruction);
  if (!call) return instruction->isVolatile();
  return (call->isInlineAsm() || call->getCalledFunction()->isDeclaration()) && call->mayWriteToMemory();
}

// Only after such an access could a kernel know that another has changed the memory that it reads.
bool mayHearFromOtherKernels(const Instruction* instruction) {
  if (const auto* load = dyn_cast<LoadInst>(instruction))
    return load->isVolatile() && load->getPointerAddressSpace() == kGlobalSpace;
  const auto* call = dyn_cast<CallInst>(instruction);
  if (!call || call->use_empty()) return false;
  return mayAccessGlobalMemoryInPtx(call) ||
         (mayCommunicate(call) && any_of(call->args(), [](const Value* used) { return isGlobalPointer(*used); }));
}

// Whether each access to global memory is seen to come from one of the arguments.
bool usesPointersPlainly(Module& kernelModule) {
  const Function& kernel = kernelOf(kernelModule);
  return !kernel.hasFnAttribute(kFollowsStoredPointers) && !kernel.hasFnAttribute(kThreadBytes);
}

// An upper bound on the private memory of one thread. A driver may inline each call, and PoCL then keeps the arrays of
// all the copies at once.
uint32_t privateBytesOf(Function& kernel) {
  constexpr uint64_t kDriversAlignment = 64;
  DenseMap<const Function*, uint64_t> totals;
  for (Function* function : calleesFirst(kernel)) {
    uint64_t total = function->getFnAttributeAsParsedInteger(kThreadBytes);
    // In the looped form, the kernel's arrays hold the shares of all threads.
    if (!function->hasFnAttribute(kThreadBytes)) {
      for (const AllocaInst* array : collect<AllocaInst>(*function))
        total += alignTo(bytesOf(*array), kDriversAlignment);
    }
    SmallPtrSet<const Function*, 8> called;
    for (const CallInst* call : collect<CallInst>(*function)) {
      const Function* callee = call->getCalledFunction();
      if (callee && (!callee->hasFnAttribute(Attribute::NoInline) || called.insert(callee).second))
        total += totals.lookup(callee);
    }
    totals[function] = std::min<uint64_t>(total, UINT32_MAX);
  }
  return totals[&kernel];
}

// The constants and symbols that the kernel refers to, however indirectly, in the order of their first use.
SetVector<const Constant*> constantsReachedFrom(const Function& kernel) {
  SetVector<const Constant*> reached;
  reached.insert(&kernel);
  const auto addOperands = [&](const User& user) {
    for (const Value* operand : user.operand_values()) {
      if (isa<Constant>(operand) && !isa<ConstantData>(operand)) reached.insert(cast<Constant>(operand));
    }
  };
  for (size_t visited = 0; visited < reached.size();) {
    const Constant* next = reached[visited++];
    if (const auto* function = dyn_cast<Function>(next)) {
      for_each(instructions(*function), addOperands);
    } else if (!isa<GlobalValue>(next)) {
      addOperands(*next);
    }
  }
  return reached;
}

template <class Constants>
uint32_t staticSharedBytesAmong(const Constants& constants) {
  uint64_t bytes = 0;
  for (const Constant* constant : constants) {
    const auto* array = dyn_cast<GlobalVariable>(constant);
    if (!array || array->getAddressSpace() != kSharedSpace || array->isDeclaration()) continue;
    bytes = alignTo(bytes, array->getAlign().valueOrOne()) + bytesOf(*array->getParent(), array->getValueType());
  }
  return std::min<uint64_t>(bytes, UINT32_MAX);
}

// The size of work-group that the code tells its driver; zero if it serves several.
image::Size fixedGroupOf(const image::KernelCode& code) {
  switch (code.workGroup) {
    case image::WorkGroup::Block: return code.block;
    case image::WorkGroup::OneItem: return {1, 1, 1};
    case image::WorkGroup::Folded: return {code.groupItems, 1, 1};
    default: return {};
  }
}

image::Kernel describeKernel(const Function& kernel) {
  const SetVector<const Constant*> reached = constantsReachedFrom(kernel);
  image::Kernel description;
  description.name = kernel.getName();
  description.address = kernel.getFnAttributeAsParsedInteger(kKernelAddress);
  description.parameters = parametersOf(kernel);
  description.staticSharedBytes = staticSharedBytesAmong(reached);
  description.maxThreads = kernel.getFnAttributeAsParsedInteger("nvvm.maxntid");
  description.minBlocks = kernel.getFnAttributeAsParsedInteger("nvvm.minctasm");
  description.waitsForGrid = any_of(reached, [](const Constant* used) {
    return image::waitsForGrid(used->getName()) || used->getName() == kGridState.name;
  });
  return description;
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

std::vector<image::Kernel> describeKernels(Module& module, const DeviceLibrary& library) {
  std::vector<image::Kernel> kernels;
  for (const Function& kernel : make_filter_range(module, isKernel)) kernels.push_back(describeKernel(kernel));
  const Function* transfer = library.find(kTransferKernel);
  if (transfer && (module.getFunction("cudaMemcpyAsync") || module.getFunction("cudaMemsetAsync")))
    kernels.emplace_back(describeKernel(*transfer)).address = kernel_abi::kTransferKernel;
  return kernels;
}

bool hasHostAtomics(Module& kernelModule) {
  const SyncScope::ID host = kernelModule.getContext().getOrInsertSyncScopeID(kHostScope);
  return any_of(collect(kernelModule), [&](const Instruction* access) {
    return isa<AtomicRMWInst, AtomicCmpXchgInst>(access) && getAtomicSyncScopeID(access) == host;
  });
}

bool isOnlyRead(const Argument& argument) {
  SmallSetVector<const Value*, 8> addresses;
  addresses.insert(&argument);
  for (size_t next = 0; next < addresses.size(); ++next) {
    for (const Use& use : addresses[next]->uses()) {
      const auto* call = dyn_cast<CallInst>(use.getUser());
      if (isa<GetElementPtrInst, PHINode, SelectInst>(use.getUser())) {
        addresses.insert(use.getUser());
      } else if (call ? !call->isArgOperand(&use) || !call->onlyReadsMemory(call->getArgOperandNo(&use)) ||
                            !call->doesNotCapture(call->getArgOperandNo(&use))
                      : !isa<LoadInst, ICmpInst>(use.getUser())) {
        return false;
      }
    }
  }
  return true;
}

bool mayRestrictArguments(Module& kernelModule) {
  return usesPointersPlainly(kernelModule) && none_of(collect(kernelModule), mayCommunicate);
}

bool mayRestrictReadArguments(Module& kernelModule) {
  return usesPointersPlainly(kernelModule) && none_of(collect(kernelModule), mayHearFromOtherKernels);
}

void completeDescription(Module& kernelModule, const image::Target& target, image::KernelCode& code) {
  Function& kernel = kernelOf(kernelModule);
  code.entry = "k_" + readableName(kernel.getName());
  if (const uint64_t part = kernel.getFnAttributeAsParsedInteger(kIsPart)) code.entry += "_" + utostr(part);
  for (const Argument& argument : kernel.args()) {
    if (const auto description = descriptionOf(argument)) code.arguments.push_back(*description);
  }
  code.threadBytes = privateBytesOf(kernel);
  code.arrayBytes = staticSharedBytesAmong(make_pointer_range(kernelModule.globals()));
  if (const image::Size size = fixedGroupOf(code); size[0] != 0)
    code.sizeAttribute = formatv("__attribute__((reqd_work_group_size({0}, {1}, {2})))", size[0], size[1], size[2]);

  const SmallVector<Instruction*> all = collect(kernelModule);
  for (const Instruction* instruction : all) code.traits |= traitsOf(*instruction, target);
  const auto note = [&](image::Trait trait, bool holds) { code.traits |= holds ? trait : 0; };
  note(image::kFlushesToZero, kernel.hasFnAttribute(kFlushesToZero));
  note(image::kGuessesPointers, kernel.hasFnAttribute(kGuessesPointers));
  note(image::kFollowsStoredPointers, kernel.hasFnAttribute(kFollowsStoredPointers));
  note(image::kNeedsProgramAddresses, code.has(image::kFollowsStoredPointers) || any_of(all, convertsGlobalAddress));
  note(image::kSubtractsAddresses, any_of(all, subtractsGlobalAddress));
  note(image::kHidesAddresses, any_of(collect<CallInst>(kernelModule), mayAccessGlobalMemoryInPtx));
  note(image::kMayRestrict, mayRestrictArguments(kernelModule));
  note(image::kMayRestrictReads, mayRestrictReadArguments(kernelModule));
  note(image::kPacksArguments, target.packedArguments && any_of(code.arguments, [](const image::Argument& argument) {
                                 return argument.packedBytes() != 0;
                               }));
  note(image::kIsPart, kernel.hasFnAttribute(kIsPart));
  note(image::kNeedsSteadyGuard,
       code.has(image::kHasBarriers) && code.takes(image::ArgumentKind::Reports) && !target.nativeWarps);
  for (const image::Argument& argument : code.arguments) {
    if (argument.kind == image::ArgumentKind::GridState)
      note(argument.size > 0 ? image::kNeedsRelaunch : image::kNeedsResidentGrid, true);
  }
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
