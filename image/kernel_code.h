// One kernel as a whole OpenCL C 1.2 program, and what the runtime must do to launch it.
// Images may store such code, so the numeric values of the enumerations here are part of the image format.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <string>
#include <vector>

#include <algorithm>
#include "image/launch_facts.h"

namespace cocl::image {

// What the runtime passes to an OpenCL kernel. An "address" is two OpenCL arguments, a buffer and a ulong offset that
// is added modulo 2^64. A null pointer is a null buffer and 0; no other address may use a null buffer.
enum class ArgumentKind : uint8_t {
  Value = 0,           // `size` bytes at `offset` of the parameter block, by value
  Pointer = 1,         // the address stored at `offset` of the parameter block; for its `size` see reach.h
  ParameterBlock = 2,  // the address of a 256-aligned copy of the parameter block in device memory
  WritableData = 3,    // the address of the module's writable segment
  ConstantData = 4,    // the address of the module's constant segment
  Reports = 5,         // the address of the stream's kernel_abi::Header
  UnindexedHeap = 6,   // like Heap, for the allocator of version 1, which does not keep the index up to date
  DynamicShared = 7,   // local memory: `offset` bytes plus the launch's dynamic size, and at least 16 bytes
  Scratch = 8,         // local memory: `offset` bytes, plus `size` per thread of the block rounded up to whole warps
  GridState = 9,       // the address of a kernel_abi::GridState; each thread's frame has `size` bytes
  LaunchQueue = 10,    // the address of a kernel_abi::Header of this launch's own, for kernel_abi::ChildLaunch records
  Integer = 11,        // a Value that is an integer of 1 to 8 bytes
  Heap = 12,           // the address of the context's kernel_abi::HeapHeader
  DeviceTable = 13,    // the address of the context's kernel_abi::DeviceTable
  LaunchShape = 14,    // `size` bytes at `offset` of the launch's kernel_abi::LaunchShape, by value
  Guard = 15,          // the address of a word that is set if an earlier kernel has failed; null if none can have
  AddressMap = 16,     // the address of a count and then, for each range of host memory in rising order, its start, its
                       // end and what to add to an address within it; all are ulong
  KernelData = 17,     // the address of a copy of KernelCode::data
  Bound = 18,          // an Integer that bounds a loop or divides, so that the code gains much from knowing it
  DeclaredConstants = 19,  // like ConstantData, for the `__constant__` variables, with which that segment starts
  ConstantBank = 20,       // a buffer of that segment's first kConstantBankBytes
  Place = 21,              // a kernel_abi::Place, by value; only a part takes one
};

// What OpenCL promises for a `constant` argument, and CUDA for `__constant__` variables.
inline constexpr uint32_t kConstantBankBytes = 64 * 1024;

struct Argument {
  ArgumentKind kind = ArgumentKind::Value;
  uint32_t offset = 0;
  uint32_t size = 0;

  [[nodiscard]] bool isInteger() const { return kind == ArgumentKind::Integer || kind == ArgumentKind::Bound; }
  // The size and the alignment of its field in a kernel with kPacksArguments, or 0 if it stays an argument of its own.
  [[nodiscard]] uint32_t packedBytes() const {
    using enum ArgumentKind;
    if (kind == Value || isInteger()) return size <= sizeof(uint64_t) && std::has_single_bit(size) ? size : 0;
    constexpr std::array kUnpacked{DynamicShared, Scratch, LaunchShape, AddressMap, ConstantBank, Place};
    return std::ranges::count(kUnpacked, kind) == 0 ? sizeof(uint64_t) : 0;
  }
  bool operator==(const Argument&) const = default;
};

// What code needs from the device or the runtime, and what else the runtime must know about it.
enum Trait : uint32_t {
  kNeedsDouble = 1U << 0,
  kNeedsAtomics64 = 1U << 1,
  kFollowsStoredPointers = 1U << 2,  // so buffers must keep their addresses
  kRecurses = 1U << 3,
  kFlushesToZero = 1U << 4,      // build with -cl-denorms-are-zero
  kNeedsResidentGrid = 1U << 5,  // waits for other blocks, so all of them must run at once
  kNeedsRelaunch = 1U << 6,      // may suspend; see kernel_abi::GridState
  // Turns global addresses into numbers or back, so it must see the program's own; see
  // LaunchFacts::translatesAddresses.
  kNeedsProgramAddresses = 1U << 7,
  kNeedsHostAtomics = 1U << 8,  // has atomic updates that must be atomic for the host too
  kNeedsExactDivide = 1U << 9,
  kHasBarriers = 1U << 10,
  // Its barriers would wait for ever for threads that left at the guard, so the guard's word must not change meanwhile.
  kNeedsSteadyGuard = 1U << 11,
  // Reaches memory from inline PTX, where no address can be seen or translated. Only the kernel's portable code then
  // tells whether it follows stored pointers.
  kHidesAddresses = 1U << 12,
  // Its threads do not synchronise, and reach memory only through the arguments; see LaunchFacts::separateMemory.
  kMayRestrict = 1U << 13,
  kNeedsOpenClC2 = 1U << 14,  // build it as OpenCL C 2.0 or 3.0
  // It is right only with sub-groups of the target's width, and does not ask the driver for those.
  kAssumesSubGroupWidth = 1U << 15,
  kTakesLocks = 1U << 16,  // its 64-bit atomics hold locks; see Target::softAtomics64
  kEmulatesDouble = 1U << 17,
  // Takes the distance between two global addresses, by which it could reach one buffer through a pointer to another.
  kSubtractsAddresses = 1U << 18,
  // It was PTX, and some of its pointer arguments may really be offsets; see LaunchFacts::strayPointers.
  kGuessesPointers = 1U << 19,
  // Its first OpenCL argument is a struct, padded to a multiple of 8 bytes, of all that have Argument::packedBytes. An
  // address there is one ulong. Any OpenCL arguments after the listed ones are buffers that must be null.
  kPacksArguments = 1U << 20,
  // Like kMayRestrict, for the arguments that it only reads: its threads synchronise, but only with each other.
  kMayRestrictReads = 1U << 21,
  // Its entry is a function and no kernel; see LaunchFacts::part.
  kIsPart = 1U << 22,
};

// The private memory that CUDA allows a thread.
inline constexpr uint32_t kMostThreadBytes = 512 * 1024;

// How a block is launched.
enum class WorkGroup : uint8_t {
  Block = 0,    // as a work-group of the same shape
  OneItem = 1,  // as one work-item, which loops over the threads
  Row = 2,      // as a work-group with all threads along x
  Folded = 3,   // as a row of KernelCode::groupItems work-items, which share the threads out among themselves
};

struct KernelCode {
  std::string entry;
  std::string source;
  std::vector<Argument> arguments;
  uint32_t traits = 0;
  WorkGroup workGroup = WorkGroup::Block;
  uint32_t groupItems = 0;    // with WorkGroup::Folded
  Size block{};               // the only block that it serves; zero for any
  std::string sizeAttribute;  // the text in the source that fixes the work-group's size, if any
  uint32_t arrayBytes = 0;    // local memory that the source declares itself, besides its arguments
  uint32_t threadBytes = 0;   // private memory for each thread
  std::vector<uint8_t> data;  // the constants of the library functions that it uses
  std::string remark;         // how it synchronises, and why in no cheaper way

  [[nodiscard]] bool has(Trait trait) const { return (traits & trait) != 0; }
  [[nodiscard]] bool takes(ArgumentKind kind) const {
    return std::ranges::find(arguments, kind, &Argument::kind) != arguments.end();
  }
  [[nodiscard]] bool usesLocalMemory() const {
    return arrayBytes != 0 || takes(ArgumentKind::DynamicShared) || takes(ArgumentKind::Scratch);
  }
  bool operator==(const KernelCode&) const = default;
};

}  // namespace cocl::image
