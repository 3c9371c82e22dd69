// OpenCL C forbids recursion. The functions of each cycle in the call graph are merged into one, in which a call is a
// jump and frames lie in a private array:
//
//   r = f(a)   =>   top += size of my frame;  frame = {site, a};  goto f.entry
//                   site:  top -= size of my frame;  r = f.result
//   return v   =>   f.result = v;  switch (frame.site) { each site that calls f;  default: leave }
//
// A frame holds the function's arguments, its arrays, and the values that are live across a call. Each of the original
// functions becomes a call to the merged one.
#include <llvm/ADT/SCCIterator.h>
#include <llvm/Analysis/CallGraph.h>

#include "image/kernel_abi.h"
#include "translator/passes/passes.h"

namespace cocl {
namespace {

// A program chose its cudaLimitStackSize for nvcc's frames. Those made here may be larger, so the stack is this many
// times the limit.
constexpr uint32_t kStackPerLimit = 2;

struct Site {
  CallInst* call = nullptr;
  BasicBlock* resume = nullptr;
  Instruction* result = nullptr;  // stands for the call's value on the far side of the cut
};

struct Member {
  BasicBlock* entry = nullptr;
  SmallVector<AllocaInst*> variables;  // the arguments first
  SmallVector<Site> sites;
  SmallVector<ReturnInst*> returns;
  uint64_t frameBytes = sizeof(uint32_t);  // the number of the site to return to comes first
  AllocaInst* result = nullptr;
  SwitchInst* returnSwitch = nullptr;
};

// Cuts the function after each recursive call, and moves whatever crosses a cut into variables.
Member cutAtCalls(Function& function, ArrayRef<Function*> cycle) {
  Member member;
  for (LifetimeIntrinsic* marker : collect<LifetimeIntrinsic>(function)) marker->eraseFromParent();
  BasicBlock* start = &function.front();
  member.entry = start->splitBasicBlock(start->begin());
  for (AllocaInst* allocation : collect<AllocaInst>(function)) allocation->moveBefore(start->begin());

  IRBuilder<> builder(member.entry, member.entry->begin());
  for (Argument& argument : function.args()) {
    AllocaInst* variable = member.variables.emplace_back(createEntryAlloca(function, argument.getType()));
    argument.replaceAllUsesWith(builder.CreateLoad(argument.getType(), variable));
  }

  // With an edge from the start to each resume point, no value dominates a use that lies beyond a call.
  start->getTerminator()->eraseFromParent();
  SwitchInst* shortcuts = IRBuilder<>(start).CreateSwitch(builder.getInt32(0), member.entry);
  for (CallInst* call : collect<CallInst>(function)) {
    if (!is_contained(cycle, call->getCalledFunction())) continue;
    Site& site = member.sites.emplace_back(Site{call, call->getParent()->splitBasicBlock(call->getNextNode())});
    shortcuts->addCase(builder.getInt32(member.sites.size()), site.resume);
    if (call->use_empty()) continue;
    site.result = new FreezeInst(PoisonValue::get(call->getType()), "", site.resume->begin());
    call->replaceAllUsesWith(site.result);
  }
  demoteUndominatedValues(function);
  shortcuts->eraseFromParent();
  IRBuilder<>(start).CreateUnreachable();

  for (AllocaInst* variable : collect<AllocaInst>(function)) {
    if (!is_contained(member.variables, variable)) member.variables.push_back(variable);
  }
  member.returns = collect<ReturnInst>(function);
  return member;
}

class Merger {
 public:
  Merger(ArrayRef<Function*> cycle, const PassContext& context)
      : module_(*cycle.front()->getParent()),
        library_(context.library),
        stackBytes_(kStackPerLimit * context.facts.stackBytes),
        builder_(module_.getContext()) {
    for (Function* function : cycle) members_[function] = cutAtCalls(*function, cycle);
  }

  void merge() {
    layOutFrames();
    SwitchInst* entries = createMerged();
    for (auto& [function, member] : members_) {
      merged_->splice(merged_->end(), function);
      addEntryAndExit(*function, member, *entries);
      lowerReturns(member);
    }
    for (const Member& member : make_second_range(members_)) {
      for (const Site& site : member.sites) lowerCall(site, member);
    }
    SmallVector<AllocaInst*> registers = {top_};
    for (const Member& member : make_second_range(members_)) {
      for (AllocaInst* variable : member.variables) moveToFrame(*variable);
      if (member.result) registers.push_back(member.result);
    }
    EliminateUnreachableBlocks(*merged_);
    promoteAllocas(*merged_, registers);
  }

 private:
  void layOutFrames() {
    for (Member& member : make_second_range(members_)) {
      for (const AllocaInst* variable : member.variables) {
        offsets_[variable] = alignTo(member.frameBytes, variable->getAlign());
        member.frameBytes = offsets_[variable] + bytesOf(*variable);
        frameAlignment_ = std::max(frameAlignment_, variable->getAlign());
      }
    }
    for (Member& member : make_second_range(members_)) member.frameBytes = alignTo(member.frameBytes, frameAlignment_);
  }

  // merged(which member, where its result goes, the arguments of every member)
  SwitchInst* createMerged() {
    SmallVector<Type*> parameters = {builder_.getInt32Ty(), builder_.getPtrTy()};
    for (const Function* function : make_first_range(members_))
      append_range(parameters, function->getFunctionType()->params());
    merged_ = Function::Create(FunctionType::get(builder_.getVoidTy(), parameters, false), GlobalValue::InternalLinkage,
                               members_.front().first->getName() + ".recursive", module_);
    merged_->setConvergent();
    builder_.SetInsertPoint(newBlock());
    stack_ = builder_.CreateAlloca(byteArrayType(module_.getContext(), stackBytes_));
    stack_->setAlignment(frameAlignment_);
    top_ = builder_.CreateAlloca(builder_.getInt32Ty());
    builder_.CreateStore(builder_.getInt32(0), top_);

    overflow_ = newBlock();
    SwitchInst* entries = builder_.CreateSwitch(merged_->getArg(0), overflow_);
    builder_.SetInsertPoint(overflow_);
    builder_.CreateCall(library_.import(module_, kFaultFunction), builder_.getInt8(kernel_abi::kStackOverflow));
    builder_.CreateUnreachable();
    return entries;
  }

  void addEntryAndExit(Function& function, Member& member, SwitchInst& entries) {
    Type* resultType = function.getReturnType();
    if (!resultType->isVoidTy()) member.result = createEntryAlloca(*merged_, resultType);
    ConstantInt* selector = builder_.getInt32(entries.getNumCases());
    SmallVector<Value*> passed;
    for (const Argument& argument : merged_->args()) passed.push_back(PoisonValue::get(argument.getType()));
    SmallVector<Value*> received;
    for (Argument& argument : function.args()) {
      passed[nextArgument_] = &argument;
      received.push_back(merged_->getArg(nextArgument_++));
    }

    builder_.SetInsertPoint(newBlock());
    entries.addCase(selector, builder_.GetInsertBlock());
    enter(member, builder_.getInt32(0), received);

    BasicBlock* leave = newBlock();
    builder_.SetInsertPoint(leave);
    if (member.result) builder_.CreateStore(builder_.CreateLoad(resultType, member.result), merged_->getArg(1));
    builder_.CreateRetVoid();
    builder_.SetInsertPoint(newBlock());
    member.returnSwitch = builder_.CreateSwitch(builder_.CreateLoad(builder_.getInt32Ty(), inFrame(0)), leave);

    function.setAttributes({});
    builder_.SetInsertPoint(BasicBlock::Create(module_.getContext(), "", &function));
    passed[0] = selector;
    if (member.result) passed[1] = builder_.CreateAlloca(resultType);
    builder_.CreateCall(merged_, passed);
    builder_.CreateRet(member.result ? builder_.CreateLoad(resultType, passed[1]) : nullptr);
  }

  void lowerReturns(const Member& member) {
    for (ReturnInst* exit : member.returns) {
      builder_.SetInsertPoint(exit);
      if (member.result) builder_.CreateStore(exit->getReturnValue(), member.result);
      builder_.CreateBr(member.returnSwitch->getParent());
      exit->eraseFromParent();
    }
  }

  void lowerCall(const Site& site, const Member& caller) {
    const Member& callee = members_[site.call->getCalledFunction()];
    ConstantInt* number = builder_.getInt32(callee.returnSwitch->getNumCases() + 1);
    const SmallVector<Value*> arguments(site.call->args());
    builder_.SetInsertPoint(truncateBlockAt(*site.call));
    builder_.CreateStore(builder_.CreateAdd(top(), builder_.getInt32(caller.frameBytes)), top_);
    enter(callee, number, arguments);

    callee.returnSwitch->addCase(number, site.resume);
    builder_.SetInsertPoint(site.resume, site.resume->begin());
    builder_.CreateStore(builder_.CreateSub(top(), builder_.getInt32(caller.frameBytes)), top_);
    if (site.result) replace(*site.result, builder_.CreateLoad(site.result->getType(), callee.result));
  }

  void enter(const Member& callee, Value* site, ArrayRef<Value*> arguments) {
    Value* end = builder_.CreateAdd(top(), builder_.getInt32(callee.frameBytes));
    Value* limit = builder_.getInt32(stackBytes_);
    BasicBlock* fits = newBlock();
    builder_.CreateCondBr(builder_.CreateICmpULE(end, limit), fits, overflow_);
    builder_.SetInsertPoint(fits);
    builder_.CreateStore(site, inFrame(0));
    for (const auto [value, variable] : zip(arguments, callee.variables)) builder_.CreateStore(value, variable);
    builder_.CreateBr(callee.entry);
  }

  // Each use computes its address from the top of the stack again, since no address in a frame may stay in a register
  // across a call.
  void moveToFrame(AllocaInst& variable) {
    while (!variable.use_empty()) {
      Use& use = *variable.use_begin();
      if (auto* phi = dyn_cast<PHINode>(use.getUser())) {
        BasicBlock* from = phi->getIncomingBlock(use);
        builder_.SetInsertPoint(from->getTerminator());
        phi->setIncomingValueForBlock(from, inFrame(offsets_[&variable]));
      } else {
        builder_.SetInsertPoint(cast<Instruction>(use.getUser()));
        use.set(inFrame(offsets_[&variable]));
      }
    }
  }

  BasicBlock* newBlock() { return BasicBlock::Create(module_.getContext(), "", merged_); }
  Value* top() { return builder_.CreateLoad(builder_.getInt32Ty(), top_); }
  Value* inFrame(uint64_t offset) {
    return builder_.CreatePtrAdd(stack_, builder_.CreateAdd(top(), builder_.getInt32(offset)));
  }

  Module& module_;
  const DeviceLibrary& library_;
  const uint32_t stackBytes_;
  IRBuilder<> builder_;
  MapVector<Function*, Member> members_;
  DenseMap<const AllocaInst*, uint64_t> offsets_;
  Align frameAlignment_{sizeof(uint32_t)};
  Function* merged_ = nullptr;
  unsigned nextArgument_ = 2;
  AllocaInst* stack_ = nullptr;
  AllocaInst* top_ = nullptr;
  BasicBlock* overflow_ = nullptr;
};

// An argument that is the address of a variable must be computed before the top moves to the callee's frame.
void computeAddressArguments(Function& function) {
  for (CallInst* call : collect<CallInst>(function)) {
    for (Use& argument : call->args()) {
      if (isa<AllocaInst>(argument) && !isa<IntrinsicInst>(call))
        argument = new FreezeInst(argument, "", call->getIterator());
    }
  }
}

}  // namespace

void lowerRecursion(Module& module, PassContext& context) {
  SmallVector<SmallVector<Function*>> cycles;
  CallGraph graph(module);
  for (auto component = scc_begin(&graph); !component.isAtEnd(); ++component) {
    if (!component.hasCycle()) continue;
    cycles.push_back(map_to_vector(*component, [](const CallGraphNode* node) { return node->getFunction(); }));
  }
  for (const auto& cycle : cycles) {
    for (Function* function : cycle) computeAddressArguments(*function);
    Merger(cycle, context).merge();
    context.code.traits |= image::kRecurses;
  }
}

}  // namespace cocl
