// Sync points: the calls of __cocl_sync(operation, mask, value, operand), at which a thread waits for others; see
// library/sync/sync_operation.h.
#pragma once

#include "translator/ir/llvm.h"
#include "translator/library/sync/sync_operation.h"

namespace cocl {

// Returns nothing if the value is not a sync point.
std::optional<SyncOperation> syncOperationOf(const Value& value);

// Whether the value is a sync point with one of these operations, given as a set of bits.
bool isSyncAmong(const Value& value, uint32_t operations);

// Inserts a sync point whose operation takes no mask or value.
CallInst* insertSyncBefore(Instruction& position, SyncOperation operation);

SmallVector<CallInst*> collectSyncCalls(Function& function);

// Returns a set of bits; see bitOf.
uint32_t operationsUsedBy(ArrayRef<CallInst*> syncPoints);

// Whether the value is a sync point for all threads of the block.
bool isBarrier(const Value& value);

bool isWarpOperation(CallInst* syncPoint);

// Lanes that skip a Converge in a loop must not run ahead into the next iteration, so this makes them reconverge at the
// loop's latch too.
void convergeAtLatches(Function& kernel);

}  // namespace cocl
