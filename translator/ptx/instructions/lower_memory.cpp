// Loads, stores, atomics, fences and addresses.
#include <array>

#include "translator/ptx/instructions/opcodes.h"

namespace cocl::ptx {
namespace {

constexpr int kWidestAccessBits = 128;
// What the hardware takes for "evict normally".
constexpr uint64_t kNormalPolicy = 0x10F0'0000'0000'0000;

Scope takeScope(Operation& operation) {
  if (operation.take("cta")) return Scope::Block;
  if (operation.take("sys")) return Scope::System;
  operation.take("gpu gl cluster");
  return Scope::Device;
}

// An ordered access is a relaxed one with a fence on each side that needs one.
class Ordering {
 public:
  Ordering(Operation& operation, std::string_view allowed)
      : builder_(operation.builder()), name_(operation.takeOneOf(allowed)), scope_(takeScope(operation)) {
    if (isListed(name_, "acquire release acq_rel")) operation.preferNative({.effect = Effect::Memory});
  }

  [[nodiscard]] bool isStrong() const { return !name_.empty() && name_ != "weak"; }
  [[nodiscard]] Scope scope() const { return scope_; }

  void fenceBefore() const {
    if (isListed(name_, "release acq_rel")) builder_.fence(scope_);
  }

  void fenceAfter() const {
    if (isListed(name_, "acquire acq_rel")) builder_.fence(scope_);
  }

 private:
  Builder& builder_;
  std::string name_;
  Scope scope_;
};

struct Transfer {
  Type type;
  int count = 1;
  Value pointer;
  Access access = Access::Plain;
  Space space = Space::Generic;
};

// Code that polls through .cg, .cv or .wt counts on bypassing the cache, which a volatile access does.
Transfer takeTransfer(Operation& operation, const Ordering& ordering, size_t addressOperand) {
  const std::string vector = operation.takeOneOf("v2 v4");
  const int count = vector.empty() ? 1 : vector[1] - '0';
  const Type type = operation.takeType(std::string(kScalarTypes) + " b8 u8 s8 b128");
  if (type.bits * count > kWidestAccessBits) throw Error("an access of more than 128 bits");
  const bool uncached = operation.take("cg cv wt");
  operation.take("ca cs lu wb");
  operation.take("mmio");
  const Access weak = operation.take("nc") ? Access::ReadOnly : Access::Plain;
  takeCacheHints(operation);
  const Space space = operation.takeSpace();
  return {type, count, operation.readPointer(addressOperand, space),
          uncached || ordering.isStrong() ? Access::Volatile : weak, space};
}

// The fields of a parameter are read one by one, so that each can become an argument of the OpenCL kernel.
Values loadAll(const Transfer& transfer, Type type, int count) {
  Builder& builder = *transfer.pointer.builder;
  if (transfer.space != Space::Parameter) return builder.loadVector(transfer.pointer, type, count, transfer.access);
  Values fields;
  for (int i = 0; i < count; ++i)
    fields.push_back(builder.load(builder.offset(transfer.pointer, i * type.bytes()), type));
  return fields;
}

void lowerLoad(Operation& operation) {
  const Ordering ordering(operation, "weak volatile relaxed acquire");
  const Transfer transfer = takeTransfer(operation, ordering, 1);
  operation.writeVector(0, transfer.type.bits == kWidestAccessBits ? Values{join(loadAll(transfer, kU64, 2))}
                                                                   : loadAll(transfer, transfer.type, transfer.count));
  ordering.fenceAfter();
}

void lowerStore(Operation& operation) {
  const Ordering ordering(operation, "weak volatile relaxed release");
  const auto [type, count, pointer, access, space] = takeTransfer(operation, ordering, 0);
  Values values = operation.readVector(1, type, count);
  if (type.bits == kWidestAccessBits) values = {values[0].part(kU64, 0), values[0].part(kU64, 1)};
  ordering.fenceBefore();
  operation.builder().storeVector(pointer, values, access);
}

std::string atomicOperationName(const std::string& name, Type type) {
  if (!type.isInteger() && name != "add") throw Error("'." + name + "' of floating-point values");
  if (name == "exch") return "xchg";
  if (name == "inc" || name == "dec") return 'u' + name + "_wrap";
  if (name == "min" || name == "max") return type.isSigned() ? name : 'u' + name;
  return type.isInteger() ? name : "fadd";
}

// atom, and red, which has no destination.
void lowerAtomic(Operation& operation) {
  Builder& builder = operation.builder();
  const size_t first = operation.opcode() == "atom" ? 1 : 0;
  const Ordering ordering(operation, "relaxed acquire release acq_rel");
  const std::string name = operation.requireOneOf("and or xor cas exch add inc dec min max");
  const Type type = operation.takeType("b16 b32 b64 u32 u64 s32 s64 " + std::string(kFloatTypes));
  const std::string irName = atomicOperationName(name, type);
  takeCacheHints(operation);
  const Value pointer = operation.readPointer(first, operation.takeSpace()), value = operation.read(first + 1, type);
  ordering.fenceBefore();
  Value old;
  if (name == "cas") {
    old = builder.compareAndSwap(pointer, value, operation.read(first + 2, type), ordering.scope());
  } else if (type.isSmallFloat()) {
    operation.requireOneOf("noftz");
    operation.preferNative({.effect = Effect::Memory});
    const std::string function = smallFloatPrefix(type) + "atomic_add";
    old = builder.call(function, type, {pointer, value}, Effect::Memory);
  } else {
    old = builder.atomic(irName, pointer, value, ordering.scope());
  }
  ordering.fenceAfter();
  if (first == 1) operation.write(0, old);
}

void lowerFence(Operation& operation) {
  operation.take("sc acq_rel acquire release");
  operation.builder().fence(takeScope(operation));
  if (operation.opcode() == "fence") operation.preferNative({.effect = Effect::Memory});
}

// Bulk copies and mbarriers are made of ordinary accesses, so there is no second path to memory to order with the
// first.
void lowerProxyFence(Operation& operation) {
  if (operation.take("proxy")) {
    operation.requireOneOf("async alias");
    operation.takeSpace();
  } else {
    for (const char* modifier : {"mbarrier_init", "release", "cluster"}) operation.requireOneOf(modifier);
  }
  operation.builder().fence(Scope::Block);
}

// These only advise the cache.
void lowerAdvice(Operation& operation) {
  const Space space = operation.takeSpace();
  const bool native = operation.opcode() == "prefetch" && space != Space::Local && space != Space::Constant;
  if (!operation.take("L1 L2") && operation.takeStartingWith("L2::evict_").empty())
    throw Error("expected a cache level");
  operation.readPointer(0, space);
  if (native) operation.preferNative({.effect = Effect::Ordered, .inShared = false});
  if (!operation.opcode().starts_with("prefetch")) operation.readConstant(1);
}

// A policy is opaque, and only a native instruction looks at it.
void lowerCreatePolicy(Operation& operation) {
  const std::string kind = operation.requireOneOf("fractional range cvt");
  takeCacheHints(operation);
  if (kind == "range") {
    operation.readPointer(1, operation.takeSpace());
    for (const size_t size : {2, 3}) operation.read(size, kU32);
  } else if (kind == "cvt") {
    operation.requireOneOf("L2");
    operation.read(1, kU64);
  } else if (operation.operandCount() > 1) {
    operation.read(1, kF32);
  }
  operation.write(0, operation.builder().constant(operation.takeType("b64"), kNormalPolicy));
  if (kind == "fractional") operation.preferNative();
}

void lowerConvertAddress(Operation& operation) {
  const bool toSpace = operation.take("to");
  const Space space = operation.takeSpace();
  if (space == Space::Generic) throw Error("expected one of the modifiers: global shared local const");
  operation.takeType("u64");
  const Value pointer = operation.readAddress(operation.operand(1), toSpace ? Space::Generic : space);
  operation.write(0, toSpace && space == Space::Shared ? operation.builder().genericToShared(pointer) : pointer);
}

void lowerIsInSpace(Operation& operation) {
  const std::string space =
      operation.take("shared::cta shared::cluster") ? "shared" : operation.requireOneOf("global shared local const");
  const Value pointer = operation.readAddress(operation.operand(1), Space::Generic);
  operation.write(0, operation.builder().intrinsic("nvvm.isspacep." + space, kPredicate, {pointer}));
}

void refuseGrowingStack(Operation& /*operation*/) {
  throw Error("alloca or an array of variable length is not supported");
}

constexpr auto kOpcodes = std::to_array<Opcode>({
    {"ld ldu", lowerLoad},
    {"st", lowerStore},
    {"atom red", lowerAtomic},
    {"membar fence", lowerProxyFence, "proxy mbarrier_init"},
    {"membar fence", lowerFence},
    {"prefetch prefetchu applypriority discard", lowerAdvice},
    {"createpolicy", lowerCreatePolicy},
    {"cvta", lowerConvertAddress},
    {"isspacep", lowerIsInSpace},
    {"alloca stacksave stackrestore", refuseGrowingStack},
});

}  // namespace

size_t takeCacheHints(Operation& operation) {
  const bool hasPolicy = operation.take("L2::cache_hint");
  if (hasPolicy) operation.read(operation.operandCount() - 1, kU64);
  while (!operation.takeStartingWith("L1::").empty() || !operation.takeStartingWith("L2::").empty()) {
  }
  return operation.operandCount() - (hasPolicy ? 1 : 0);
}

std::span<const Opcode> memoryOpcodes() { return kOpcodes; }

}  // namespace cocl::ptx
