// Small helpers for finding and changing IR that several passes share.
#pragma once

#include <llvm/ADT/SmallVectorExtras.h>

#include "translator/ir/llvm.h"

namespace cocl {

// Returns the instructions of a class as a list, so that a pass can change the IR while it goes through them.
template <class T = Instruction>
SmallVector<T*> collect(Function& function) {
  SmallVector<T*> found;
  for (Instruction& instruction : instructions(function)) {
    if (auto* match = dyn_cast<T>(&instruction)) found.push_back(match);
  }
  return found;
}

template <class T = Instruction>
SmallVector<T*> collect(Module& module) {
  SmallVector<T*> found;
  for (Function& function : module) found.append(collect<T>(function));
  return found;
}

SmallVector<Function*> definitions(Module& module);

// `root` and the definitions that it reaches, each after those it calls. The call graph must have no cycle.
SetVector<Function*> calleesFirst(Function& root);

// The instructions, each after its operands except for phis. It removes unreachable blocks, which have no such order.
SmallVector<Instruction*> inDominanceOrder(Function& function);

bool isCallTo(const Value& value, StringRef name);
SmallVector<CallInst*> callsTo(Module& module, StringRef name);
SmallVector<CallInst*> callsTo(Function& callee);

// The functions that hold a matching instruction, and all that call them, however indirectly.
SmallSetVector<Function*, 8> functionsReaching(Module& module, function_ref<bool(const Instruction&)> matches);

Module& moduleOf(const IRBuilderBase& builder);
ArrayType* byteArrayType(LLVMContext& context, uint64_t bytes);
uint64_t bytesOf(const Module& module, Type* type);
uint64_t bytesOf(const AllocaInst& allocation);

// Erases `old`. `replacement` may be null if nothing uses it.
void replace(Instruction& old, Value* replacement);

// Erases instructions that only use each other.
void eraseAll(ArrayRef<Instruction*> dead);

AllocaInst* createEntryAlloca(Function& function, Type* type, MaybeAlign alignment = {});

// The first address from `pointer` on that has the alignment.
Value* alignUp(IRBuilderBase& builder, Value* pointer, Align alignment);

// Makes the function use a private copy of what a `byval` argument points to.
void copyOnEntry(Argument& argument);

// Ends the block at `instruction`, which is erased with all that follows it. The caller adds a terminator.
BasicBlock* truncateBlockAt(Instruction& instruction);

// Moves the body, name and function attributes to a new function of another type. The caller replaces the uses of the
// old function and of its arguments, and erases it.
Function* moveBody(Function& old, FunctionType* type);

// The same for a function with more parameters. The caller replaces the calls of the old one, and erases it.
Function* appendParameters(Function& old, ArrayRef<Type*> more);

// Turns the constant expressions among a function's operands into instructions.
void expandConstantExpressions(Function& function);

// Emits `for (i = 0; i < count; ++i) body(i)` at the builder's position, and leaves the builder after the loop.
void emitCountedLoop(IRBuilderBase& builder, Value* count, function_ref<void(Value*)> body);

// Whether the address is `start` on every path, or some way from it.
bool comesOnlyFrom(const Value& address, const Value& start);

// Attaches a property without a value to the loop that has this back edge.
void markLoop(Instruction& backEdge, StringRef property);

// Repairs SSA form after edges were rerouted: each value whose definition no longer dominates a use gets a private
// variable. Returns those variables.
SmallVector<AllocaInst*> demoteUndominatedValues(Function& function);

void promoteAllocas(Function& function, ArrayRef<AllocaInst*> allocas);

}  // namespace cocl
