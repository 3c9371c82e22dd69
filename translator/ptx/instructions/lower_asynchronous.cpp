// cp.async and cp.async.bulk. Where a copy is not native it ends at once, so there is never anything to wait for.
#include <array>

#include "translator/ptx/instructions/opcodes.h"

namespace cocl::ptx {
namespace {

constexpr int kBulkUnitBytes = 16;

// Without .noinc, the arrival is one that the barrier did not count on, so waiting for the copies is all there is to
// do.
void lowerArriveAfterCopies(Operation& operation) {
  Builder& builder = operation.builder();
  operation.requireOneOf("arrive");
  operation.takeType("b64");
  const Value barrier = operation.readPointer(0, operation.takeSpace());
  builder.when(builder.hasPtx(), [&] { builder.assembly("cp.async.wait_all;", {}, {}, Effect::Memory); });
  if (operation.take("noinc")) arriveAt(barrier);
}

void lowerTransfer(Operation& operation) {
  Builder& builder = operation.builder();
  operation.requireOneOf("ca cg");
  operation.requireOneOf("shared shared::cta");
  operation.requireOneOf("global");
  const size_t operands = takeCacheHints(operation);
  const Value to = operation.readPointer(0, Space::Shared), from = operation.readPointer(1, Space::Global);
  const uint64_t bytes = operation.readConstant(2);
  if (bytes != 4 && bytes != 8 && bytes != 16) throw Error("the size should be 4, 8 or 16");
  const int words = static_cast<int>(bytes) / kU32.bytes();

  Value present = builder.constant(kU32, bytes);
  if (operands > 3) {
    present = operation.isPredicate(3) ? select(operation.read(3, kPredicate), 0, present) : operation.read(3, kU32);
  }
  const auto copyAll = [&] { builder.storeVector(to, builder.loadVector(from, kU32, words)); };
  builder.when(present == bytes, copyAll, [&] {
    builder.storeVector(to, Values(words, builder.constant(kU32, 0)));
    builder.copy(to, from, present);
  });
}

void lowerCopy(Operation& operation) {
  operation.take("async");
  if (operation.take("mbarrier")) return lowerArriveAfterCopies(operation);
  if (operation.take("wait_group")) {
    operation.readConstant(0);
  } else if (!operation.take("commit_group wait_all")) {
    lowerTransfer(operation);
  }
  operation.preferNative({.effect = Effect::Memory, .inGlobal = false});
}

void copyInBulk(const Value& to, const Value& from, const Value& bytes) {
  Builder& builder = *to.builder;
  const Value counter = builder.variable(kU32);
  Builder::Block header = builder.newBlock(), body = builder.newBlock(), done = builder.newBlock();
  builder.store(counter, builder.constant(kU32, 0));
  builder.jump(header);
  builder.enter(header);
  const Value copied = builder.load(counter, kU32);
  builder.branch(copied < bytes, body, done);
  builder.enter(body);
  const Values unit = builder.loadVector(builder.offset(from, copied), kU32, kBulkUnitBytes / kU32.bytes());
  builder.storeVector(builder.offset(to, copied), unit);
  builder.store(counter, copied + kBulkUnitBytes);
  builder.jump(header);
  builder.enter(done);
}

void lowerBulkTransfer(Operation& operation) {
  const Space toSpace = operation.takeSpace(), fromSpace = operation.takeSpace();
  takeCacheHints(operation);
  const Value bytes = operation.read(2, kU32);
  copyInBulk(operation.readPointer(0, toSpace), operation.readPointer(1, fromSpace), bytes);
  if (operation.requireOneOf("mbarrier::complete_tx::bytes bulk_group") != "bulk_group")
    reportBytes(operation.readPointer(3, Space::Shared), bytes);
}

// Never native, since a native copy would need the hardware's layout of an mbarrier.
void lowerBulkCopy(Operation& operation) {
  operation.take("bulk");
  operation.requireOneOf("async");
  if (operation.has("tensor reduce")) throw Error("tensor copies and bulk reductions are not supported");
  if (operation.take("wait_group")) {
    operation.take("read");
    operation.readConstant(0);
  } else if (operation.take("prefetch")) {
    operation.requireOneOf("L2");
    takeCacheHints(operation);
    operation.readPointer(0, operation.takeSpace());
    operation.read(1, kU32);
  } else if (!operation.take("commit_group")) {
    lowerBulkTransfer(operation);
  }
}

constexpr auto kOpcodes = std::to_array<Opcode>({
    {"cp", lowerBulkCopy, "bulk"},
    {"cp", lowerCopy, "async"},
});

}  // namespace

std::span<const Opcode> asynchronousOpcodes() { return kOpcodes; }

}  // namespace cocl::ptx
