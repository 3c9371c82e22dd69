// With only mem_fence, a device-wide fence neither waits for earlier accesses to reach the device's memory, nor keeps
// later loads from finding old values in a multiprocessor's cache. Atomics are all that OpenCL 1.2 makes work between
// work-groups, so this pass does both with them:
//   - A global load that may follow such a fence becomes volatile, which lower-atomics makes an atomic.
//   - After a global access that may precede one, the thread waits for the result. A store has none, so it is read
//   back.
#include "translator/analysis/address_spaces.h"
#include "translator/ir/byte_access.h"
#include "translator/ir/fences.h"
#include "translator/passes/passes.h"

namespace cocl {
namespace {

bool fencesDevice(const Instruction& instruction) {
  const bool fences =
      isFence(instruction) || (instruction.isAtomic() && isStrongerThanMonotonic(orderingOf(instruction)));
  return fences && scopeOf(instruction) > Scope::Block;
}

// Where the kernel's instructions lie relative to its fences. Those of other functions may lie anywhere.
class FenceOrder {
 public:
  FenceOrder(Function& kernel, const SmallSetVector<Function*, 8>& fencing) : kernel_(kernel) {
    for (Instruction& instruction : instructions(kernel)) {
      auto* call = dyn_cast<CallInst>(&instruction);
      if (!fencesDevice(instruction) && !(call && fencing.contains(call->getCalledFunction()))) continue;
      BasicBlock* block = instruction.getParent();
      fences_[block].push_back(&instruction);
      before_.insert_range(predecessors(block));
      after_.insert_range(successors(block));
    }
    for (size_t next = 0; next < before_.size();) before_.insert_range(predecessors(before_[next++]));
    for (size_t next = 0; next < after_.size();) after_.insert_range(successors(after_[next++]));
  }

  [[nodiscard]] bool mayPrecede(Instruction& access) const {
    const auto fences = fences_.lookup(access.getParent());
    return access.getFunction() != &kernel_ || before_.contains(access.getParent()) ||
           (!fences.empty() && !fences.back()->comesBefore(&access));
  }

  [[nodiscard]] bool mayFollow(Instruction& access) const {
    const auto fences = fences_.lookup(access.getParent());
    return access.getFunction() != &kernel_ || after_.contains(access.getParent()) ||
           (!fences.empty() && fences.front()->comesBefore(&access));
  }

 private:
  Function& kernel_;
  DenseMap<BasicBlock*, SmallVector<Instruction*, 2>> fences_;
  SmallSetVector<BasicBlock*, 16> before_;
  SmallSetVector<BasicBlock*, 16> after_;
};

bool isNeverWritten(const Value& address) {
  const auto* argument = dyn_cast<Argument>(getUnderlyingObjectAggressive(&address));
  const auto description = argument && isKernel(*argument->getParent()) ? descriptionOf(*argument) : std::nullopt;
  using enum image::ArgumentKind;
  return description && is_contained({ConstantData, DeclaredConstants, KernelData, ParameterBlock}, description->kind);
}

// Reads at most 32 bits at a time, since that takes no lock, and nothing needs to arrive together.
Value* loadInWords(IRBuilderBase& builder, MemoryRef from, Type* type) {
  const uint64_t bytes = bytesOf(moduleOf(builder), type);
  from.alignment = std::min(from.alignment, Align(4));
  from.isVolatile = true;
  if (bytes <= 8)
    return builder.CreateTruncOrBitCast(loadBytes(builder, from, bytes, builder.getIntNTy(8 * bytes)), type);
  Value* halves = PoisonValue::get(FixedVectorType::get(builder.getInt64Ty(), 2));
  for (const uint64_t half : {0, 1})
    halves = builder.CreateInsertElement(halves, loadInWords(builder, from.at(builder, 8 * half), builder.getInt64Ty()),
                                         half);
  return builder.CreateBitCast(halves, type);
}

void await(IRBuilderBase& builder, Value* value) {
  if (value->getType()->isStructTy()) value = builder.CreateExtractValue(value, 0);
  const unsigned bits = value->getType()->getPrimitiveSizeInBits();
  Value* digest = nullptr;
  if (bits <= 32) {
    digest = builder.CreateZExt(builder.CreateBitCast(value, builder.getIntNTy(bits)), builder.getInt32Ty());
  } else {
    Value* words = builder.CreateBitCast(value, FixedVectorType::get(builder.getInt32Ty(), bits / 32));
    for (const unsigned index : seq(bits / 32)) {
      Value* word = builder.CreateExtractElement(words, index);
      digest = digest ? builder.CreateXor(digest, word) : word;
    }
  }
  callBuiltin(builder, Builtin::Await, builder.getVoidTy(), digest);
}

}  // namespace

void completeFences(Module& module, PassContext& context) {
  if (hasDeviceFence(context.target)) return;
  const SmallSetVector<Function*, 8> fencing = functionsReaching(module, fencesDevice);
  if (fencing.empty()) return;
  const FenceOrder order(kernelOf(module), fencing);
  for (Instruction* access : collect(module)) {
    const Use* address = accessedAddress(*access);
    if (!address || (*address)->getType()->getPointerAddressSpace() != kGlobalSpace || isNeverWritten(**address))
      continue;
    const bool precedes = order.mayPrecede(*access);
    IRBuilder<> builder(access->getNextNode());
    Value* result = access;
    if (auto* load = dyn_cast<LoadInst>(access); load && load->isSimple() && order.mayFollow(*load)) {
      result = loadInWords(builder, MemoryRef::of(*load), load->getType());
      replace(*load, result);
    } else if (auto* store = dyn_cast<StoreInst>(access); store && precedes) {
      result = loadInWords(builder, MemoryRef::of(*store), getLoadStoreType(store));
    }
    if (precedes) await(builder, result);
  }
}

}  // namespace cocl
