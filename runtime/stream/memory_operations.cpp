#include "runtime/stream/memory_operations.h"

#include <atomic>

#include "runtime/memory/address_space.h"
#include "runtime/memory/mirror.h"
#include "runtime/stream/stream.h"
#include "runtime/stream/transfer.h"
#include "runtime/support/background.h"
#include "runtime/support/polling.h"

namespace cocl::runtime {
namespace {

template <class Word>
void check(Address address) {
  const AllocationRef allocation = addressSpace().find(address);
  require(allocation && allocation->holds(address, sizeof(Word)) && address % sizeof(Word) == 0);
}

template <class Word>
std::atomic_ref<Word> hostWordAt(Address address) {
  return std::atomic_ref(*static_cast<Word*>(pointerTo(address)));
}

template <class Word>
void write(Stream& stream, Address address, Word value) {
  if (at(addressSpace().find(address).get()).bufferSlab() == nullptr)
    return stream.call([=] { hostWordAt<Word>(address) = value; });
  stream.run(makeCopy(address, addressOf(&value), sizeof value, cudaMemcpyHostToDevice));
}

template <class Word>
Word read(const Allocation& allocation, Address address) {
  if (allocation.kind != MemoryKind::Device) {
    Mirror::fetchAll();
    return hostWordAt<Word>(address);
  }
  Word value = 0;
  allocation.block->read(address - allocation.block->address(), &value, sizeof value);
  return value;
}

template <class Word>
bool satisfies(Word seen, Word value, unsigned condition) {
  switch (condition) {
    case CU_STREAM_WAIT_VALUE_EQ: return seen == value;
    case CU_STREAM_WAIT_VALUE_AND: return (seen & value) != 0;
    case CU_STREAM_WAIT_VALUE_NOR: return ~(seen | value) != 0;
    default: return static_cast<std::make_signed_t<Word>>(seen - value) >= 0;
  }
}

// OpenCL has no such command, so the stream's host thread polls.
template <class Word>
void wait(Stream& stream, Address address, Word value, unsigned condition) {
  const AllocationRef allocation = addressSpace().find(address);
  require(allocation != nullptr);
  stream.call([=] {
    pollUntil(std::chrono::steady_clock::time_point::max(),
              [&] { return background::ending() || satisfies(read<Word>(*allocation, address), value, condition); });
  });
}

void check(const CUstreamBatchMemOpParams& operation) {
  switch (operation.operation) {
    case CU_STREAM_MEM_OP_WAIT_VALUE_32:
    case CU_STREAM_MEM_OP_WAIT_VALUE_64:
      if ((operation.waitValue.flags & CU_STREAM_WAIT_VALUE_FLUSH) != 0) unsupported("flushing remote writes");
      require(operation.waitValue.flags <= CU_STREAM_WAIT_VALUE_NOR);
      return (operation.operation == CU_STREAM_MEM_OP_WAIT_VALUE_32 ? check<uint32_t>
                                                                    : check<uint64_t>)(operation.waitValue.address);
    case CU_STREAM_MEM_OP_WRITE_VALUE_32:
    case CU_STREAM_MEM_OP_WRITE_VALUE_64:
      require(operation.writeValue.flags <= CU_STREAM_WRITE_VALUE_NO_MEMORY_BARRIER);
      return (operation.operation == CU_STREAM_MEM_OP_WRITE_VALUE_32 ? check<uint32_t>
                                                                     : check<uint64_t>)(operation.writeValue.address);
    case CU_STREAM_MEM_OP_FLUSH_REMOTE_WRITES: unsupported("flushing remote writes");
    case CU_STREAM_MEM_OP_BARRIER: return;
  }
  fail(cudaErrorInvalidValue);
}

void run(Stream& stream, const CUstreamBatchMemOpParams& operation) {
  const auto& waited = operation.waitValue;
  const auto& written = operation.writeValue;
  switch (operation.operation) {
    case CU_STREAM_MEM_OP_WAIT_VALUE_32: return wait(stream, waited.address, waited.value, waited.flags);
    case CU_STREAM_MEM_OP_WAIT_VALUE_64: return wait(stream, waited.address, waited.value64, waited.flags);
    case CU_STREAM_MEM_OP_WRITE_VALUE_32: return write(stream, written.address, written.value);
    case CU_STREAM_MEM_OP_WRITE_VALUE_64: return write(stream, written.address, written.value64);
    default: return;  // a stream's commands run one after another, so a barrier has nothing to order
  }
}

}  // namespace

Action makeMemoryOperations(std::span<const CUstreamBatchMemOpParams> operations) {
  for (const CUstreamBatchMemOpParams& operation : operations) check(operation);
  const MemoryOperations kept(operations.begin(), operations.end());
  const auto runAll = [kept](Stream& stream) {
    for (const CUstreamBatchMemOpParams& operation : kept) run(stream, operation);
  };
  return {kMemoryOperationsNode, runAll, 0, kept};
}

}  // namespace cocl::runtime
