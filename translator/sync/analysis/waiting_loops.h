// The loops that may go round until another thread changes memory.
#pragma once

#include "translator/analysis/address_spaces.h"

namespace cocl {

struct WaitingLoop {
  BasicBlock* header = nullptr;
  SmallVector<Instruction*> polls;  // the reads, or calls, on which its end depends
  bool passesBarrier = false;       // in every round, so that the block's other threads run anyway
};

// Outer loops first. It sees only cycles with a single entry.
SmallVector<WaitingLoop> findWaitingLoops(Module& module, const AddressSpaces& spaces);

// Splits off a block through which the loop is entered, or one through which it is repeated.
BasicBlock* joinEntries(const WaitingLoop& loop);
BasicBlock* joinLatches(const WaitingLoop& loop);

// A loop that goes round only when its compare-and-swap finds another value than it has just read. Some other thread
// has then made progress, so it waits for nobody.
struct RetryLoop {
  AtomicCmpXchgInst* swap = nullptr;
  SmallVector<LoadInst*, 2> reads;  // that give the value which it expects
};
std::optional<RetryLoop> asRetryLoop(const Loop& loop, const DominatorTree& dominators);

// Whether the instruction sets kernel_abi::Header::fault.
bool recordsFault(const Instruction& instruction);

// For the fences of CUDA, and for an empty `asm` that clobbers memory, which holds back only the compiler.
enum class FenceKind : uint8_t { None, OfCompiler, OfMemory };
FenceKind fenceKindOf(const Instruction& instruction);

}  // namespace cocl
