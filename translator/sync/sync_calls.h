// Sync points: the calls of __cocl_sync(operation, mask, value, operand), at which a thread waits for others; see
// library/sync/sync_operation.h.
#pragma once

#include "translator/analysis/address_spaces.h"
#include "translator/ir/llvm.h"
#include "translator/library/sync/sync_operation.h"

namespace cocl {

// Starts the name of a library function that a warp's lanes call together; see library/sync/sub_group.h.
inline constexpr StringLiteral kAcrossLanesPrefix = "__cocl_across_lanes_";

inline bool actsAcrossLanes(const Function& function) { return function.getName().starts_with(kAcrossLanesPrefix); }

// Returns nothing if the value is not a sync point.
std::optional<SyncOperation> syncOperationOf(const Value& value);

// Whether the value is a sync point with one of these operations, given as a set of bits.
bool isSyncAmong(const Value& value, uint32_t operations);

CallInst* callSync(IRBuilderBase& builder, SyncOperation operation, uint32_t mask, Value* value);

// Inserts a sync point whose operation takes no mask or value.
CallInst* insertSyncBefore(Instruction& position, SyncOperation operation);

SmallVector<CallInst*> collectSyncCalls(Function& function);

// Returns a set of bits; see bitOf.
uint32_t operationsUsedBy(ArrayRef<CallInst*> syncPoints);

// Whether the value is a sync point for all threads of the block.
bool isBarrier(const Value& value);

bool isWarpOperation(CallInst* syncPoint);

// What the instruction may do to memory that other threads see. A sync point does nothing to it.
ModRefInfo sharedAccessOf(const Instruction& instruction, const AddressSpaces& spaces);

// Makes the kernel's scratch memory have at least so many bytes for each thread, after its header.
void requestScratch(Function& kernel, uint32_t bytesPerThread);

// Gives each sync point a basic block of its own, between two others that have none.
void isolateSyncPoints(Function& kernel);

// Lanes that skip a Converge in a loop must not run ahead into the next iteration, so this makes them reconverge at the
// loop's latch too. Returns the new latches of those loops whose headers pass the test.
SmallVector<BasicBlock*> convergeAtLatches(
    Function& kernel, function_ref<bool(BasicBlock*)> isWanted = [](BasicBlock*) { return true; });

}  // namespace cocl
