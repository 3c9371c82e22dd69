// Finds spin loops: the loops that may repeat until another thread changes memory.
#pragma once

#include "translator/analysis/address_spaces.h"

namespace cocl {

struct SpinLoop {
  BasicBlock* header = nullptr;
  SmallVector<Instruction*> polls;  // the reads or calls on which its exit depends
  bool passesBarrier = false;       // in every iteration, so that the block's other threads run anyway
};

// Returns outer loops first. It misses irreducible cycles.
SmallVector<SpinLoop> findSpinLoops(Module& module, const AddressSpaces& spaces);

// Each inserts and returns one block through which all edges of a kind pass: those that enter the loop, or its back
// edges.
BasicBlock* joinEntries(const SpinLoop& loop);
BasicBlock* joinLatches(const SpinLoop& loop);

// A loop that repeats only when its compare-and-swap finds another value than the one it has just read. Some other
// thread has then made progress, so this is no spin loop.
struct RetryLoop {
  AtomicCmpXchgInst* swap = nullptr;
  SmallVector<LoadInst*, 2> reads;  // the reads that give the swap its expected value
};
std::optional<RetryLoop> asRetryLoop(const Loop& loop, const DominatorTree& dominators);

// Whether the instruction sets kernel_abi::Header::fault.
bool recordsFault(const Instruction& instruction);

// OfMemory is one of CUDA's fences. OfCompiler is an empty `asm` that clobbers memory, which holds back only the
// compiler.
enum class FenceKind : uint8_t { None, OfCompiler, OfMemory };
FenceKind fenceKindOf(const Instruction& instruction);

}  // namespace cocl
