// cp.async and mbarrier. Where a copy is not native it ends at once, so there is never anything to wait for.
//
// An mbarrier is two words in every profile. The first holds the phase in its top bit, and below it the arrivals that
// are still missing; the second holds how many each phase expects. The state that an arrival gives is the first word.
#include <array>

#include "translator/ptx/opcodes.h"

namespace cocl::ptx {
namespace {

constexpr uint32_t kPhaseBit = 1U << 31;

Value expectedCountOf(const Value& barrier) { return barrier.builder->offset(barrier, kU32.bytes()); }

Value arrive(const Value& barrier, const Value& count) {
  Builder& builder = *barrier.builder;
  builder.fence(Scope::Block);
  const Value state = builder.atomic("sub", barrier, count, Scope::Block);
  builder.when((state & ~kPhaseBit) == count, [&] {
    builder.fence(Scope::Block);
    const Value expected = builder.load(expectedCountOf(barrier), kU32, Access::Volatile);
    builder.atomic("add", barrier, expected + kPhaseBit, Scope::Block);
  });
  return state;
}

void lowerBarrier(Operation& operation) {
  Builder& builder = operation.builder();
  const std::string action = operation.requireOneOf("init inval arrive arrive_drop test_wait pending_count");
  const Space space = operation.takeSpace();
  operation.takeType("b64");
  operation.take("cta");
  if (action == "init") {
    const Value count = operation.read(1, kU32);
    builder.storeVector(operation.readPointer(0, space), {count, count});
  } else if (action == "inval") {
    operation.readPointer(0, space);
  } else if (action == "pending_count") {
    operation.write(0, operation.read(1, kU64).to(kU32) & ~kPhaseBit);
  } else if (action == "test_wait") {
    operation.take("acquire");
    const Value phase = operation.take("parity") ? operation.read(2, kU32) << 31 : operation.read(2, kU64).to(kU32);
    const Value now = builder.load(operation.readPointer(1, space), kU32, Access::Volatile);
    builder.fence(Scope::Block);
    operation.write(0, ((now ^ phase) & kPhaseBit) != 0);
  } else {
    operation.take("release");
    operation.take("noComplete");
    const Value barrier = operation.readPointer(1, space);
    const Value count = operation.operandCount() > 2 ? operation.read(2, kU32) : builder.constant(kU32, 1);
    if (action == "arrive_drop") builder.atomic("sub", expectedCountOf(barrier), count, Scope::Block);
    operation.write(0, arrive(barrier, count).to(kU64));
  }
}

// Without .noinc, the arrival is one that the barrier did not count on, so waiting for the copies is all there is to
// do.
void lowerArriveAfterCopies(Operation& operation) {
  Builder& builder = operation.builder();
  operation.requireOneOf("arrive");
  operation.takeType("b64");
  const Value barrier = operation.readPointer(0, operation.takeSpace());
  builder.when(builder.isNvidia(), [&] { builder.assembly("cp.async.wait_all;", {}, {}, Effect::Memory); });
  if (operation.take("noinc")) arrive(barrier, builder.constant(kU32, 1));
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

constexpr auto kOpcodes = std::to_array<Opcode>({
    {"cp", lowerCopy, "async"},
    {"mbarrier", lowerBarrier},
});

}  // namespace

std::span<const Opcode> asynchronousOpcodes() { return kOpcodes; }

}  // namespace cocl::ptx
