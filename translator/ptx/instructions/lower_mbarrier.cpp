// mbarrier: a barrier in shared memory that counts arrivals, and the bytes of bulk copies.
//
// It is two words on every target, since not every device has 64-bit atomics. The second holds how many arrivals each
// phase expects. The first holds the phase in its lowest bit, and above that what is outstanding:
//
//   arrivals + 2048 * bytes
//
// Bytes may be reported before they are expected, so that count can be negative. The sum is zero only when both counts
// are, provided that a barrier which counts bytes expects fewer than 2048 arrivals.
#include <array>

#include "translator/ptx/instructions/opcodes.h"

namespace cocl::ptx {
namespace {

constexpr uint32_t kPhaseBit = 1;
constexpr uint32_t kArrival = 2;
constexpr uint32_t kArrivalLimit = 2048;
constexpr uint32_t kByte = kArrival * kArrivalLimit;

Value expectedCountOf(const Value& barrier) { return barrier.builder->offset(barrier, kU32.bytes()); }

Value loadExpectedCount(const Value& barrier) {
  return barrier.builder->load(expectedCountOf(barrier), kU32, Access::Volatile);
}

// Takes `amount` from what is outstanding, and starts the next phase if nothing is left. Gives the first word as it
// was.
Value countDown(const Value& barrier, const Value& amount) {
  Builder& builder = *barrier.builder;
  builder.fence(Scope::Block);
  const Value state = builder.atomic("sub", barrier, amount, Scope::Block);
  builder.when((state & ~kPhaseBit) == amount, [&] {
    builder.fence(Scope::Block);
    const Value phase = state & kPhaseBit;
    builder.atomic("add", barrier, loadExpectedCount(barrier) * kArrival + (phase ^ kPhaseBit) - phase, Scope::Block);
  });
  return state;
}

Value amountOfBytes(const Value& barrier, const Value& bytes) {
  Builder& builder = *barrier.builder;
  builder.when(loadExpectedCount(barrier) >= kArrivalLimit, [&] { builder.intrinsic("trap", {}); });
  return bytes * kByte;
}

// Accepts the modifiers for memory order and scope. They change nothing, since every operation here already orders
// memory for the whole block.
void takeOrdering(Operation& operation, std::string_view semantics) {
  operation.take(semantics);
  operation.take("cta cluster");
}

Value readBarrier(Operation& operation, size_t index) {
  operation.takeType("b64");
  return operation.readPointer(index, operation.takeSpace());
}

void lowerInitialize(Operation& operation) {
  operation.take("init");
  const Value count = operation.read(1, kU32);
  operation.builder().storeVector(readBarrier(operation, 0), {count * kArrival, count});
}

void lowerInvalidate(Operation& operation) {
  operation.take("inval");
  readBarrier(operation, 0);
}

// The state that an arrival gives is the first word. Only pending_count reads more of it than the phase, and only after
// .noComplete, so there the bytes are left out.
void lowerArrive(Operation& operation) {
  Builder& builder = operation.builder();
  const bool drops = operation.requireOneOf("arrive arrive_drop") == "arrive_drop";
  takeOrdering(operation, "release relaxed");
  const Value barrier = readBarrier(operation, 1);
  const bool expectsBytes = operation.take("expect_tx");
  const bool hasCount = !expectsBytes && operation.operandCount() > 2;
  const Value count = hasCount ? operation.read(2, kU32) : builder.constant(kU32, 1);
  Value amount = count * kArrival;
  if (expectsBytes) amount = amount - amountOfBytes(barrier, operation.read(2, kU32));
  Value kept = builder.constant(kU32, ~0U);
  if (operation.take("noComplete")) kept = select(loadExpectedCount(barrier) < kArrivalLimit, kByte - 1, kept);
  if (drops) builder.atomic("sub", expectedCountOf(barrier), count, Scope::Block);
  operation.write(0, (countDown(barrier, amount) & kept).to(kU64));
}

void lowerPendingCount(Operation& operation) {
  operation.take("pending_count");
  operation.write(0, operation.read(1, operation.takeType("b64")).to(kU32) / kArrival);
}

void lowerCountBytes(Operation& operation) {
  const bool expects = operation.requireOneOf("expect_tx complete_tx") == "expect_tx";
  takeOrdering(operation, "relaxed");
  const Value barrier = readBarrier(operation, 0), amount = amountOfBytes(barrier, operation.read(1, kU32));
  countDown(barrier, expects ? -amount : amount);
}

// try_wait may give up as soon as it likes, whatever time limit it is given.
void lowerTest(Operation& operation) {
  Builder& builder = operation.builder();
  if (operation.requireOneOf("test_wait try_wait") == "try_wait" && operation.operandCount() > 3)
    operation.read(3, kU32);
  takeOrdering(operation, "acquire relaxed");
  const Value phase = operation.take("parity") ? operation.read(2, kU32) : operation.read(2, kU64).to(kU32);
  const Value now = builder.load(readBarrier(operation, 1), kU32, Access::Volatile);
  builder.fence(Scope::Block);
  operation.write(0, ((now ^ phase) & kPhaseBit) != 0);
}

constexpr auto kOpcodes = std::to_array<Opcode>({
    {"mbarrier", lowerInitialize, "init"},
    {"mbarrier", lowerInvalidate, "inval"},
    {"mbarrier", lowerArrive, "arrive arrive_drop"},
    {"mbarrier", lowerPendingCount, "pending_count"},
    {"mbarrier", lowerCountBytes, "expect_tx complete_tx"},
    {"mbarrier", lowerTest, "test_wait try_wait"},
});

}  // namespace

void arriveAt(const Value& barrier) { countDown(barrier, barrier.builder->constant(kU32, kArrival)); }

void reportBytes(const Value& barrier, const Value& bytes) { countDown(barrier, amountOfBytes(barrier, bytes)); }

std::span<const Opcode> mbarrierOpcodes() { return kOpcodes; }

}  // namespace cocl::ptx
