// A loop is a spin loop if its exit depends, through values, branches or memory, on a read of something that another
// thread may change. Only three kinds of such read are known to wait for nobody: the retry of a compare-and-swap, a
// counter that the loop itself drives to its limit, and a read whose address advances in every iteration.
#include "translator/sync/analysis/spin_loops.h"

#include <llvm/Analysis/PostDominators.h>

#include "translator/ir/conventions.h"
#include "translator/ir/intrinsic_families.h"
#include "translator/ir/ir_editing.h"
#include "translator/sync/analysis/guards.h"
#include "translator/sync/sync_calls.h"

namespace cocl {
namespace {

using namespace PatternMatch;  // NOLINT(google-build-using-namespace)

constexpr unsigned kDeepestValue = 8;

Value* withoutBitCasts(Value* value) {
  while (isa<BitCastInst, FreezeInst>(value)) value = cast<Instruction>(value)->getOperand(0);
  return value;
}

AtomicCmpXchgInst* swapOf(Value* value, unsigned part) {
  auto* extract = dyn_cast<ExtractValueInst>(withoutBitCasts(value));
  return extract && extract->getIndices().front() == part ? dyn_cast<AtomicCmpXchgInst>(extract->getOperand(0))
                                                          : nullptr;
}

// Whether two values have the same bits, though one may be kept as a float and the other as an integer.
bool haveSameBits(Value* one, Value* other) {
  one = withoutBitCasts(one);
  other = withoutBitCasts(other);
  const auto* phi = dyn_cast<PHINode>(one);
  const auto* twin = dyn_cast<PHINode>(other);
  if (!phi || !twin || phi->getParent() != twin->getParent()) return one == other;
  return all_of(phi->blocks(), [&](const BasicBlock* from) {
    return withoutBitCasts(phi->getIncomingValueForBlock(from)) ==
           withoutBitCasts(twin->getIncomingValueForBlock(from));
  });
}

// The compare-and-swap that has failed, if that is what the guard says.
AtomicCmpXchgInst* failureIn(const Guard& guard) {
  const auto& [condition, holds] = guard;
  auto* comparison = dyn_cast<CmpInst>(condition);
  if (!comparison) return holds ? nullptr : swapOf(condition, 1);
  const CmpInst::Predicate relation = holds ? comparison->getPredicate() : comparison->getInversePredicate();
  if (!is_contained({CmpInst::ICMP_NE, CmpInst::FCMP_UNE, CmpInst::FCMP_ONE}, relation)) return nullptr;
  for (const unsigned side : {0U, 1U}) {
    AtomicCmpXchgInst* swap = swapOf(comparison->getOperand(side), 0);
    if (swap && haveSameBits(comparison->getOperand(1 - side), swap->getCompareOperand())) return swap;
  }
  return nullptr;
}

// Whether the value is what the swap's address held in this iteration or the previous one.
bool isFreshlyRead(Value* value, const Loop& loop, RetryLoop& retry, unsigned depth = 0) {
  value = withoutBitCasts(value);
  if (auto* phi = dyn_cast<PHINode>(value); phi && loop.contains(phi) && depth < kDeepestValue) {
    return all_of(phi->incoming_values(), [&](const Use& incoming) {
      return isFreshlyRead(incoming, loop, retry, depth + 1) || !loop.contains(phi->getIncomingBlock(incoming));
    });
  }
  auto* read = dyn_cast<LoadInst>(value);
  if (!read || read->getPointerOperand() != retry.swap->getPointerOperand()) return swapOf(value, 0) == retry.swap;
  retry.reads.push_back(read);
  return loop.contains(read);
}

bool isPositiveStep(const Value& step, const DataLayout& layout) {
  const Value* left = nullptr;
  const Value* right = nullptr;
  if (match(&step, m_ZExtOrSExt(m_Value(left)))) return isPositiveStep(*left, layout);
  if (match(&step, m_Mul(m_Value(left), m_Value(right))))
    return isPositiveStep(*left, layout) && isPositiveStep(*right, layout);
  return dimensionOf(step, Builtin::LocalSize) || dimensionOf(step, Builtin::GroupCount) ||
         isKnownPositive(&step, layout);
}

// Whether the value is an induction variable, or follows one, so that it differs in every iteration.
bool advances(const Value& value, const Loop& loop, unsigned depth = 0) {
  if (loop.isLoopInvariant(&value) || depth > kDeepestValue) return false;
  const auto& instruction = cast<Instruction>(value);
  if (const auto* phi = dyn_cast<PHINode>(&value)) {
    const Value* step = nullptr;
    if (phi->getParent() != loop.getHeader() || !loop.getLoopLatch()) return false;
    const Value* next = phi->getIncomingValueForBlock(loop.getLoopLatch());
    return (match(next, m_c_Add(m_Specific(phi), m_Value(step))) ||
            match(next, m_PtrAdd(m_Specific(phi), m_Value(step)))) &&
           loop.isLoopInvariant(step) && (match(step, m_Negative()) || isPositiveStep(*step, phi->getDataLayout()));
  }
  if (!isa<GetElementPtrInst, SExtInst, ZExtInst, AddrSpaceCastInst>(value) &&
      !match(&value, m_AddLike(m_Value(), m_Value())))
    return false;
  const auto varying =
      filter_to_vector(instruction.operand_values(), [&](const Value* part) { return !loop.isLoopInvariant(part); });
  return varying.size() == 1 && advances(*varying.front(), loop, depth + 1);
}

// Whether the value grows with the result of the atomic operation, which one lane may have made for its warp.
bool followsCounter(const Value& value, const AtomicRMWInst& counter, unsigned depth = 0) {
  if (&value == &counter) return true;
  const auto* instruction = dyn_cast<Instruction>(&value);
  if (!instruction || depth > kDeepestValue) return false;
  const auto follows = [&](const Value* operand) { return followsCounter(*operand, counter, depth + 1); };
  if (syncOperationOf(value) == SyncOperation::Shuffle) return follows(instruction->getOperand(2));
  if (match(&value, m_Sub(m_Value(), m_Value())) || match(&value, m_Shl(m_Value(), m_Constant())) ||
      match(&value, m_Mul(m_Value(), m_StrictlyPositive())))
    return follows(instruction->getOperand(0));
  return (isa<PHINode, SExtInst, ZExtInst, FreezeInst>(value) || match(&value, m_AddLike(m_Value(), m_Value()))) &&
         any_of(instruction->operand_values(), follows);
}

// Whether two addresses are in the same object, and not provably at separate offsets in it.
bool areInOneObject(const Value& one, const Value& other, const DataLayout& layout) {
  int64_t oneOffset = 0;
  int64_t otherOffset = 0;
  if (GetPointerBaseWithConstantOffset(&one, oneOffset, layout) ==
      GetPointerBaseWithConstantOffset(&other, otherOffset, layout))
    return std::abs(oneOffset - otherOffset) < static_cast<int64_t>(kWidestAccess);
  return getUnderlyingObject(&one, 0) == getUnderlyingObject(&other, 0);
}

// With `target.ptx`, ordered loads and some atomics stay inline PTX.
bool readsInPtx(const CallInst& call) {
  if (!call.isInlineAsm()) return false;
  const StringRef text = cast<InlineAsm>(call.getCalledOperand())->getAsmString();
  return text.contains("ld.") || text.contains("atom.") || text.contains("mbarrier.");
}

bool isOrderedRead(const Instruction& instruction) {
  const auto* call = dyn_cast<CallInst>(&instruction);
  return !instruction.use_empty() &&
         (instruction.isAtomic() || instruction.isVolatile() || (call && readsInPtx(*call)));
}

class LoopSearch {
 public:
  LoopSearch(Function& function, const AddressSpaces& spaces, const SmallSetVector<Function*, 8>& readers,
             const SmallSetVector<Function*, 8>& faulting)
      : spaces_(spaces), readers_(readers), faulting_(faulting), dominators_(function), loops_(dominators_) {
    if (loops_.empty()) return;
    const PostDominatorTree postDominators(function);
    for (BasicBlock& branch : function) {
      for (const BasicBlock* next : successors(&branch)) {
        for (const DomTreeNode* node = postDominators[next]; node && node != postDominators[&branch]->getIDom();
             node = node->getIDom())
          controllers_[node->getBlock()].push_back(branch.getTerminator());
      }
    }
  }

  void addTo(SmallVector<SpinLoop>& found) const {
    for (const Loop* loop : loops_.getLoopsInPreorder()) {
      SpinLoop spinLoop{.header = loop->getHeader(), .polls = pollsOf(*loop)};
      if (spinLoop.polls.empty()) continue;
      SmallVector<BasicBlock*> latches;
      loop->getLoopLatches(latches);
      spinLoop.passesBarrier = any_of(instructionsOf(*loop), [&](const Instruction* call) {
        return isBarrier(*call) &&
               all_of(latches, [&](BasicBlock* latch) { return dominators_.dominates(call->getParent(), latch); });
      });
      found.push_back(std::move(spinLoop));
    }
  }

 private:
  static SmallVector<Instruction*> instructionsOf(const Loop& loop) {
    SmallVector<Instruction*> all;
    for (BasicBlock* block : loop.blocks()) append_range(all, make_pointer_range(*block));
    return all;
  }

  static bool callsOneOf(const Instruction& instruction, const SmallSetVector<Function*, 8>& functions) {
    const auto* call = dyn_cast<CallInst>(&instruction);
    return call && functions.contains(call->getCalledFunction());
  }

  // A branch to a failed assertion does not count as an exit, since no thread waits for an assertion to fail.
  [[nodiscard]] bool isAssertion(const Instruction& branch) const {
    return isa<BranchInst>(branch) && any_of(successors(&branch), [&](const BasicBlock* next) {
             return isa<UnreachableInst>(next->getTerminator()) && any_of(*next, [&](const Instruction& last) {
                      return recordsFault(last) ||
                             (callsOneOf(last, faulting_) && cast<CallInst>(last).doesNotReturn());
                    });
           });
  }

  // The instructions of the loop that decide when it exits.
  [[nodiscard]] SmallSetVector<Instruction*, 16> causesOfExit(const Loop& loop, ArrayRef<Instruction*> body) const {
    SmallSetVector<Instruction*, 16> causes;
    const auto add = [&](Value* value) {
      if (!loop.isLoopInvariant(value) && !isAssertion(cast<Instruction>(*value)))
        causes.insert(cast<Instruction>(value));
    };
    for (BasicBlock* block : loop.blocks()) {
      if (loop.isLoopExiting(block)) add(block->getTerminator());
    }
    // A loop without an exit can end only in a call that ends the thread, so any instruction may be a cause.
    if (causes.empty()) for_each(body, add);
    // NOLINTNEXTLINE(modernize-loop-convert): the list grows
    for (size_t next = 0; next < causes.size(); ++next) {
      Instruction& cause = *causes[next];
      for_each(cause.operand_values(), add);
      const bool isInEveryIteration =
          loop.getLoopLatch() && dominators_.dominates(cause.getParent(), loop.getLoopLatch());
      if (!isInEveryIteration && (cause.isTerminator() || cause.mayWriteToMemory()))
        for_each(controllers_.lookup(cause.getParent()), add);
      if (const auto* phi = dyn_cast<PHINode>(&cause)) {
        for (BasicBlock* from : phi->blocks()) add(from->getTerminator());
      }
      for (Instruction* write : cause.mayReadFromMemory() ? body : ArrayRef<Instruction*>()) {
        if (write->mayWriteToMemory() && mayFeed(*write, cause)) add(write);
      }
    }
    return causes;
  }

  [[nodiscard]] bool mayFeed(Instruction& write, Instruction& read) const {
    const auto objectsOf = [](Instruction& access) {
      SmallVector<const Value*, 2> objects;
      const auto* call = dyn_cast<CallInst>(&access);
      if (const Use* address = accessedAddress(access)) objects.push_back(*address);
      if (call)
        copy_if(call->args(), std::back_inserter(objects), [](Value* one) { return one->getType()->isPointerTy(); });
      return objects;
    };
    const auto isOwnCode = [](const Instruction& access) {
      const Function* callee = isa<CallInst>(access) ? cast<CallInst>(access).getCalledFunction() : nullptr;
      return callee && !callee->isDeclaration() && !callee->hasFnAttribute(kFromLibrary) &&
             !callee->onlyAccessesArgMemory();
    };
    if (isOwnCode(write) || isOwnCode(read)) return true;
    return any_of(objectsOf(write), [&](const Value* written) {
      return any_of(objectsOf(read),
                    [&](const Value* address) { return areInOneObject(*written, *address, read.getDataLayout()); });
    });
  }

  [[nodiscard]] static bool isWritten(const Value& address, ArrayRef<Instruction*> body, const Instruction& except) {
    return any_of(body, [&](Instruction* write) {
      const Use* written = accessedAddress(*write);
      return write != &except && !isa<LoadInst>(write) && written && written->get() == &address;
    });
  }

  // Whether the read takes work from a shared counter: each iteration adds to the counter, nothing in the loop takes
  // from it, and the loop goes on only while it is below a limit.
  [[nodiscard]] bool isWorkCounter(Instruction& read, const Loop& loop, ArrayRef<Instruction*> body) const {
    const auto* counter = dyn_cast<AtomicRMWInst>(&read);
    if (!counter || !is_contained({AtomicRMWInst::Add, AtomicRMWInst::UIncWrap}, counter->getOperation()) ||
        (counter->getOperation() == AtomicRMWInst::Add
             ? !isPositiveStep(*counter->getValOperand(), read.getDataLayout())
             : !match(counter->getValOperand(), m_AllOnes())) ||
        isWritten(*counter->getPointerOperand(), body, read) || !loop.getLoopLatch())
      return false;
    SmallVector<Guard> guards = guardsOf(*loop.getLoopLatch(), dominators_);
    append_range(guards, guardsOfEdge(*loop.getLoopLatch(), *loop.getHeader()));
    return any_of(guards, [&](const Guard& guard) {
      const auto* comparison = dyn_cast<ICmpInst>(guard.first);
      if (!comparison || comparison->isEquality() || !loop.contains(comparison)) return false;
      const CmpInst::Predicate relation = guard.second ? comparison->getPredicate() : comparison->getInversePredicate();
      return followsCounter(*comparison->getOperand(ICmpInst::isLT(relation) || ICmpInst::isLE(relation) ? 0 : 1),
                            *counter);
    });
  }

  // Unoptimised PTX keeps its pointers in its frame, and reads them again after each fence.
  [[nodiscard]] bool mayStayTheSame(Value& value, const Loop& loop, unsigned depth = 0) const {
    if (loop.isLoopInvariant(&value)) return true;
    if (auto* load = dyn_cast<LoadInst>(&value)) return spaces_.of(*load->getPointerOperand()) == kInPrivate;
    return depth < kDeepestValue && isa<CastInst, GetElementPtrInst, BinaryOperator>(value) &&
           all_of(
               cast<Instruction>(value).operand_values(),
               [&](Value* part) { return mayStayTheSame(*part, loop, depth + 1); });
  }

  [[nodiscard]] SmallVector<Instruction*> pollsOf(const Loop& loop) const {
    if (asRetryLoop(loop, dominators_)) return {};
    const SmallVector<Instruction*> body = instructionsOf(loop);
    const auto causes = causesOfExit(loop, body);
    // Even a plain load polls in two cases: a fence in the loop makes it read afresh, or nothing else could ever end
    // the loop.
    const bool hasFence = any_of(body, [](const Instruction* one) { return fenceKindOf(*one) != FenceKind::None; });
    const bool countsIterations = any_of(loop.getHeader()->phis(), [&](PHINode& phi) { return causes.contains(&phi); });
    return filter_to_vector(causes, [&](Instruction* cause) {
      const Use* address = accessedAddress(*cause);
      if (!address) return isOrderedRead(*cause) || callsOneOf(*cause, readers_);
      if (spaces_.of(**address) == kInPrivate || advances(**address, loop)) return false;
      if (isOrderedRead(*cause)) return !isWorkCounter(*cause, loop, body);
      if (!isa<LoadInst>(cause)) return false;
      if (hasFence) return mayStayTheSame(**address, loop);
      return loop.isLoopInvariant(*address) && !countsIterations && !isWritten(**address, body, *cause);
    });
  }

  const AddressSpaces& spaces_;
  const SmallSetVector<Function*, 8>& readers_;
  const SmallSetVector<Function*, 8>& faulting_;
  const DominatorTree dominators_;
  const LoopInfo loops_;
  DenseMap<const BasicBlock*, SmallVector<Instruction*, 2>> controllers_;  // the branches that decide whether it runs
};

BasicBlock* joinPredecessors(BasicBlock& header, bool ofLoop) {
  const DominatorTree dominators(*header.getParent());
  SmallSetVector<BasicBlock*, 4> sources(from_range, predecessors(&header));
  sources.remove_if([&](const BasicBlock* from) { return dominators.dominates(&header, from) != ofLoop; });
  return SplitBlockPredecessors(&header, sources.getArrayRef(), "");
}

}  // namespace

BasicBlock* joinEntries(const SpinLoop& loop) { return joinPredecessors(*loop.header, false); }
BasicBlock* joinLatches(const SpinLoop& loop) { return joinPredecessors(*loop.header, true); }

SmallVector<SpinLoop> findSpinLoops(Module& module, const AddressSpaces& spaces) {
  // A call to the library tells its caller nothing about other threads, except that malloc tells whether memory is
  // free.
  const auto readers = functionsReaching(module, [](const Instruction& read) {
    const Function& function = *read.getFunction();
    if (function.hasFnAttribute(kFromLibrary) && !function.getReturnType()->isPointerTy()) return false;
    return (isOrderedRead(read) && !recordsFault(read)) || fenceKindOf(read) != FenceKind::None;
  });
  const auto faulting = functionsReaching(module, recordsFault);
  SmallVector<SpinLoop> found;
  for (Function* function : definitions(module)) {
    // The library functions that are never inlined, such as printf and malloc, are written without spin loops.
    if (!function->hasFnAttribute(kFromLibrary) || !function->hasFnAttribute(Attribute::NoInline))
      LoopSearch(*function, spaces, readers, faulting).addTo(found);
  }
  return found;
}

std::optional<RetryLoop> asRetryLoop(const Loop& loop, const DominatorTree& dominators) {
  RetryLoop retry;
  SmallVector<BasicBlock*> latches;
  loop.getLoopLatches(latches);
  for (const BasicBlock* latch : latches) {
    SmallVector<Guard> guards = guardsOfEdge(*latch, *loop.getHeader());
    append_range(guards, guardsOf(*latch, dominators));
    const auto* failed = find_if(guards, failureIn);
    if (failed == guards.end() || (retry.swap && retry.swap != failureIn(*failed))) return std::nullopt;
    retry.swap = failureIn(*failed);
  }
  if (!loop.contains(retry.swap) || !loop.isLoopInvariant(retry.swap->getPointerOperand()) ||
      !isFreshlyRead(retry.swap->getCompareOperand(), loop, retry))
    return std::nullopt;
  return retry;
}

bool recordsFault(const Instruction& instruction) {
  const auto* swap = dyn_cast<AtomicCmpXchgInst>(&instruction);
  return swap && swap->getPointerOperand()->stripPointerCasts()->getName() == kReports.name;
}

FenceKind fenceKindOf(const Instruction& instruction) {
  if (const auto* fence = dyn_cast<FenceInst>(&instruction))
    return fence->getSyncScopeID() == SyncScope::SingleThread ? FenceKind::OfCompiler : FenceKind::OfMemory;
  const auto* call = dyn_cast<IntrinsicInst>(&instruction);
  return call && familyOf(call->getIntrinsicID()) == IntrinsicFamily::Fence ? FenceKind::OfMemory : FenceKind::None;
}

}  // namespace cocl
