#include "translator/ir/ir_editing.h"

#include <llvm/Transforms/Utils/PromoteMemToReg.h>

namespace cocl {
namespace {

bool holdsExpression(const Constant& constant) {
  if (isa<ConstantExpr>(constant)) return true;
  return isa<ConstantAggregate>(constant) && any_of(constant.operand_values(), [](const Value* element) {
           return isa<GlobalValue>(element) || holdsExpression(*cast<Constant>(element));
         });
}

Value* expand(Value* value, Instruction* before) {
  auto* constant = dyn_cast<Constant>(value);
  if (!constant || !holdsExpression(*constant)) return value;
  if (auto* expression = dyn_cast<ConstantExpr>(constant)) {
    Instruction* instruction = expression->getAsInstruction();
    for (Use& operand : instruction->operands()) operand = expand(operand, before);
    instruction->insertBefore(before->getIterator());
    return instruction;
  }
  Value* whole = PoisonValue::get(constant->getType());
  for (const Use& element : constant->operands()) {
    Value* part = expand(element, before);
    if (whole->getType()->isVectorTy()) {
      Value* index = ConstantInt::get(Type::getInt32Ty(value->getContext()), element.getOperandNo());
      whole = InsertElementInst::Create(whole, part, index, "", before->getIterator());
    } else {
      whole = InsertValueInst::Create(whole, part, element.getOperandNo(), "", before->getIterator());
    }
  }
  return whole;
}

void addCalleesFirst(Function& function, SetVector<Function*>& ordered) {
  if (function.isDeclaration() || ordered.contains(&function)) return;
  for (const CallInst* call : collect<CallInst>(function)) {
    if (Function* callee = call->getCalledFunction()) addCalleesFirst(*callee, ordered);
  }
  ordered.insert(&function);
}

}  // namespace

SmallVector<Function*> definitions(Module& module) {
  SmallVector<Function*> found;
  for (Function& function : module) {
    if (!function.isDeclaration()) found.push_back(&function);
  }
  return found;
}

SetVector<Function*> calleesFirst(Function& root) {
  SetVector<Function*> ordered;
  addCalleesFirst(root, ordered);
  return ordered;
}

SmallVector<Instruction*> inDominanceOrder(Function& function) {
  EliminateUnreachableBlocks(function);
  SmallVector<Instruction*> ordered;
  for (BasicBlock* block : ReversePostOrderTraversal<Function*>(&function)) {
    append_range(ordered, make_pointer_range(*block));
  }
  return ordered;
}

bool isCallTo(const Value& value, StringRef name) {
  const auto* call = dyn_cast<CallInst>(&value);
  return call && call->getCalledFunction() && call->getCalledFunction()->getName() == name;
}

SmallVector<CallInst*> callsTo(Module& module, StringRef name) {
  Function* callee = module.getFunction(name);
  return callee ? callsTo(*callee) : SmallVector<CallInst*>();
}

SmallVector<CallInst*> callsTo(Function& callee) {
  SmallVector<CallInst*> calls;
  for (const Use& use : callee.uses()) {
    auto* call = dyn_cast<CallInst>(use.getUser());
    if (call && call->isCallee(&use)) calls.push_back(call);
  }
  return calls;
}

SmallSetVector<Function*, 8> functionsReaching(Module& module, function_ref<bool(const Instruction&)> matches) {
  SmallSetVector<Function*, 8> reaching;
  for (Function& function : module) {
    if (any_of(instructions(function), matches)) reaching.insert(&function);
  }
  for (size_t next = 0; next < reaching.size(); ++next) {
    for (CallInst* call : callsTo(*reaching[next])) reaching.insert(call->getFunction());
  }
  return reaching;
}

Module& moduleOf(const IRBuilderBase& builder) { return *builder.GetInsertBlock()->getModule(); }

ArrayType* byteArrayType(LLVMContext& context, uint64_t bytes) {
  return ArrayType::get(Type::getInt8Ty(context), bytes);
}

uint64_t bytesOf(const Module& module, Type* type) { return module.getDataLayout().getTypeAllocSize(type); }

uint64_t bytesOf(const AllocaInst& allocation) {
  return bytesOf(*allocation.getModule(), allocation.getAllocatedType()) *
         cast<ConstantInt>(allocation.getArraySize())->getZExtValue();
}

void replace(Instruction& old, Value* replacement) {
  if (!old.use_empty()) old.replaceAllUsesWith(replacement);
  old.eraseFromParent();
}

void eraseAll(ArrayRef<Instruction*> dead) {
  for (Instruction* instruction : dead) instruction->dropAllReferences();
  for (Instruction* instruction : dead) instruction->eraseFromParent();
}

AllocaInst* createEntryAlloca(Function& function, Type* type, MaybeAlign alignment) {
  AllocaInst* allocation = IRBuilder<>(&function.front(), function.front().begin()).CreateAlloca(type);
  if (alignment) allocation->setAlignment(*alignment);
  return allocation;
}

Value* alignUp(IRBuilderBase& builder, Value* pointer, Align alignment) {
  Value* bits = builder.CreatePtrToInt(pointer, builder.getInt64Ty());
  return builder.CreatePtrAdd(pointer, builder.CreateAnd(builder.CreateNeg(bits), alignment.value() - 1));
}

void copyOnEntry(Argument& argument) {
  Function& function = *argument.getParent();
  AllocaInst* copy = createEntryAlloca(function, argument.getParamByValType(), argument.getParamAlign());
  argument.replaceAllUsesWith(copy);
  IRBuilder<>(&*function.front().getFirstNonPHIOrDbgOrAlloca())
      .CreateMemCpy(copy, copy->getAlign(), &argument, copy->getAlign(), bytesOf(*copy));
  for (CallInst* call : collect<CallInst>(function)) call->setTailCall(false);  // such a call may not see the copy
}

BasicBlock* truncateBlockAt(Instruction& instruction) {
  BasicBlock* block = instruction.getParent();
  changeToUnreachable(&instruction);
  block->getTerminator()->eraseFromParent();
  return block;
}

Function* moveBody(Function& old, FunctionType* type) {
  Function* moved = Function::Create(type, old.getLinkage(), old.getAddressSpace());
  old.getParent()->getFunctionList().insert(old.getIterator(), moved);
  moved->takeName(&old);
  moved->setCallingConv(old.getCallingConv());
  moved->addFnAttrs(AttrBuilder(old.getContext(), old.getAttributes().getFnAttrs()));
  moved->removeFnAttr(Attribute::Memory);  // stated in terms of the old arguments
  moved->splice(moved->end(), &old);
  return moved;
}

Function* appendParameters(Function& old, ArrayRef<Type*> more) {
  SmallVector<Type*> parameters(old.getFunctionType()->params());
  append_range(parameters, more);
  Function* function = moveBody(old, FunctionType::get(old.getReturnType(), parameters, false));
  for (auto [from, to] : zip(old.args(), function->args())) {
    function->addParamAttrs(to.getArgNo(),
                            AttrBuilder(old.getContext(), old.getAttributes().getParamAttrs(from.getArgNo())));
    from.replaceAllUsesWith(&to);
  }
  return function;
}

void expandConstantExpressions(Function& function) {
  for (Instruction* instruction : collect(function)) {
    auto* phi = dyn_cast<PHINode>(instruction);
    for (Use& operand : instruction->operands()) {
      if (!phi) {
        operand = expand(operand, instruction);
        continue;
      }
      BasicBlock* from = phi->getIncomingBlock(operand);
      phi->setIncomingValueForBlock(from, expand(operand, from->getTerminator()));
    }
  }
}

void emitCountedLoop(IRBuilderBase& builder, Value* count, function_ref<void(Value*)> body) {
  Instruction* after = &*builder.GetInsertPoint();
  Instruction* guarded = SplitBlockAndInsertIfThen(builder.CreateIsNotNull(count), after, false);
  const auto [position, index] = SplitBlockAndInsertSimpleForLoop(count, guarded->getIterator());
  builder.SetInsertPoint(position);
  body(index);
  builder.SetInsertPoint(after);
}

bool comesOnlyFrom(const Value& address, const Value& start) {
  SmallSetVector<const Value*, 8> sources;
  sources.insert(&address);
  for (size_t next = 0; next < sources.size(); ++next) {
    if (sources[next] == &start) continue;
    if (!isa<GetElementPtrInst, PHINode, SelectInst>(sources[next])) return false;
    for (const Value* source : cast<Instruction>(sources[next])->operand_values()) {
      if (source->getType()->isPointerTy()) sources.insert(source);
    }
  }
  return true;
}

void markLoop(Instruction& backEdge, StringRef property) {
  LLVMContext& context = backEdge.getContext();
  MDNode* loop = MDNode::getDistinct(context, {nullptr, MDNode::get(context, MDString::get(context, property))});
  loop->replaceOperandWith(0, loop);
  backEdge.setMetadata(LLVMContext::MD_loop, loop);
}

SmallVector<AllocaInst*> demoteUndominatedValues(Function& function) {
  const DominatorTree dominators(function);
  SmallVector<AllocaInst*> variables;
  for (Instruction* value : collect(function)) {
    SmallVector<Use*> stranded;
    for (Use& use : value->uses()) {
      if (!dominators.dominates(value, use)) stranded.push_back(&use);
    }
    if (stranded.empty()) continue;
    AllocaInst* variable = variables.emplace_back(createEntryAlloca(function, value->getType()));
    const auto afterDefinition =
        isa<PHINode>(value) ? value->getParent()->getFirstInsertionPt() : std::next(value->getIterator());
    IRBuilder<>(value->getParent(), afterDefinition).CreateStore(value, variable);
    for (Use* use : stranded) {
      if (auto* phi = dyn_cast<PHINode>(use->getUser())) {
        BasicBlock* from = phi->getIncomingBlock(*use);
        phi->setIncomingValueForBlock(from, IRBuilder<>(from->getTerminator()).CreateLoad(value->getType(), variable));
      } else {
        use->set(IRBuilder<>(cast<Instruction>(use->getUser())).CreateLoad(value->getType(), variable));
      }
    }
  }
  return variables;
}

void promoteAllocas(Function& function, ArrayRef<AllocaInst*> allocas) {
  DominatorTree dominators(function);
  PromoteMemToReg(allocas, dominators);
}

}  // namespace cocl
