// Calls to __cocl_sync(operation, mask, value, operand); see library/sync/sync_operation.h.
#pragma once

#include "translator/ir/llvm.h"
#include "translator/library/sync/sync_operation.h"

namespace cocl {

// Nothing if the value is no such call.
std::optional<SyncOperation> syncOperationOf(const Value& value);

// Whether the value is such a call, with one of these operations.
bool isSyncAmong(const Value& value, uint32_t operations);

// For the operations that take no mask or value.
CallInst* insertSyncBefore(Instruction& position, SyncOperation operation);

SmallVector<CallInst*> collectSyncCalls(Function& function);

// As a set of bits.
uint32_t operationsUsedBy(ArrayRef<CallInst*> waits);

// Whether the value is a wait for all threads of the block.
bool isBarrier(const Value& value);

// Whether the wait is for a warp, and not for the block.
bool isOfWarp(CallInst* wait);

// Lanes that skip a Converge in a loop must not run ahead into the next iteration, so they meet at its end too.
void convergeAtLatches(Function& kernel);

}  // namespace cocl
