// Barriers, warp operations, and the instructions that pause or end a thread.
#include <array>

#include "translator/ptx/instructions/opcodes.h"
#include "translator/ptx/instructions/special_registers.h"

namespace cocl::ptx {
namespace {

// The variants without .sync, which today's hardware lacks, take the lanes that are at the instruction.
Value readMembers(Operation& operation, size_t index) {
  return operation.take("sync") ? operation.read(index, kU32) : callWarp(operation, "activemask", kU32, {});
}

void lowerShuffle(Operation& operation) {
  const std::string mode = operation.requireOneOf("up down bfly idx");
  const Type type = operation.takeType("b32");
  const Values arguments = {readMembers(operation, 4), operation.read(1, type), operation.read(2, type),
                            operation.read(3, type)};
  const Value result = callWarp(operation, "shfl_" + mode, kU64, arguments);
  operation.writePair(0, result.part(type, 0), result.part(type, 1) != 0);
}

void lowerVote(Operation& operation) {
  const std::string mode = operation.requireOneOf("all any uni ballot");
  const Type type = operation.takeType(mode == "ballot" ? "b32" : "pred");
  const Value result =
      callWarp(operation, mode, kU32, {readMembers(operation, 2), operation.read(1, kPredicate).to(kU32)});
  operation.write(0, type == kPredicate ? result != 0 : result);
}

void lowerMatch(Operation& operation) {
  const std::string mode = operation.requireOneOf("any all");
  const Value value = operation.read(1, operation.takeType("b32 b64"));
  const std::string name = "match_" + mode + std::to_string(value.type.bits);
  const Value same = callWarp(operation, name, kU32, {readMembers(operation, 2), value});
  operation.writePair(0, same, same != 0);
}

void lowerReduce(Operation& operation) {
  const std::string name = operation.requireOneOf("add min max and or xor");
  const Type type = operation.takeType(isListed(name, "and or xor") ? "b32" : "u32 s32");
  const uint32_t bias = type.isSigned() && name != "add" ? 1U << 31 : 0;  // turns the signed order into the unsigned
  const Value value = operation.read(1, type) ^ bias, members = readMembers(operation, 2);
  operation.write(0, callWarp(operation, "reduce_" + name, type, {members, value}) ^ bias);
}

void lowerActiveMask(Operation& operation) {
  operation.write(0, callWarp(operation, "activemask", operation.takeType("b32"), {}));
}

void lowerWarpBarrier(Operation& operation) {
  operation.take("warp");
  operation.requireOneOf("sync");
  callWarp(operation, "syncwarp", {}, {operation.read(0, kU32)});
}

// Any member may be elected, so long as it is always the same one.
void lowerElect(Operation& operation) {
  operation.requireOneOf("sync");
  Builder& builder = operation.builder();
  const Value members = operation.read(1, kU32);
  callWarp(operation, "syncwarp", {}, {members});
  const Value leader = builder.intrinsic("cttz", kU32, {members, builder.constant(kPredicate, 0)});
  operation.writePair(0, leader, leader == laneIndex(builder));
}

void reduceOverPartOfBlock(Operation& operation, const std::string& name) {
  const Value holds = operation.read(3, kPredicate),
              barrier = operation.builder().namedBarrier(operation.read(1, kU32), true);
  const Value count = callWarp(operation, "named_barrier_count", kU32,
                               {barrier, operation.read(2, kU32), (name == "and" ? ~holds : holds).to(kU32)});
  operation.write(0, name == "popc" ? count : name == "and" ? count == 0 : count != 0);
  operation.preferNative({.effect = Effect::Memory});
}

// All the threads of a block wait at one barrier at a time, so its number does not matter.
void lowerReducingBarrier(Operation& operation) {
  const std::string name = operation.requireOneOf("popc and or");
  const Type type = operation.takeType(name == "popc" ? "u32" : "pred");
  if (operation.operandCount() == 4) return reduceOverPartOfBlock(operation, name);
  operation.read(1, kU32);
  const Values arguments = {operation.builder().constant(kU32, 0), operation.read(2, kPredicate)};
  operation.write(0, operation.builder().intrinsic("nvvm.barrier.cta.red." + name + ".aligned.all", type, arguments));
}

void lowerBarrier(Operation& operation) {
  Builder& builder = operation.builder();
  if (operation.has("cluster")) throw Error("clusters of blocks are not supported");
  operation.take("cta");
  const bool aligned = operation.take("aligned") || operation.opcode() == "bar";
  const std::string action = operation.requireOneOf("sync arrive red");
  if (action == "red") return lowerReducingBarrier(operation);
  const Value number = operation.read(0, kU32);
  if (action == "sync" && operation.operandCount() == 1) {
    builder.intrinsic(aligned ? "nvvm.barrier.cta.sync.aligned.all" : "nvvm.barrier.cta.sync.all", {},
                      {builder.constant(kU32, 0)});
    return;
  }
  callWarp(operation, "named_barrier_" + action, {}, {builder.namedBarrier(number), operation.read(1, kU32)});
  operation.preferNative({.effect = Effect::Memory});
}

// A sleep may be as short as it likes.
void lowerSleep(Operation& operation) {
  operation.read(0, operation.takeType("u32"));
  operation.preferNative({.effect = Effect::Ordered});
}

// A kernel starts only when the one before it in its stream has ended, which these allow but do not ask for.
void lowerGridDependency(Operation& operation) { operation.requireOneOf("wait launch_dependents"); }

// The OpenCL driver allocates registers.
void lowerRegisterHint(Operation& operation) {
  for (const char* modifier : {"inc dec", "sync", "aligned", "u32"}) operation.requireOneOf(modifier);
  operation.readConstant(0);
}

// Only a profiler counts these.
void lowerProfilerEvent(Operation& operation) {
  operation.take("mask");
  operation.readConstant(0);
}

void lowerTrap(Operation& operation) { operation.builder().intrinsic("trap", {}); }
void lowerExit(Operation& operation) { operation.builder().call("__cocl_exit", {}, {}, Effect::Memory); }

constexpr auto kOpcodes = std::to_array<Opcode>({
    {"shfl", lowerShuffle},
    {"vote", lowerVote},
    {"match", lowerMatch},
    {"redux", lowerReduce},
    {"activemask", lowerActiveMask},
    {"elect", lowerElect},
    {"bar", lowerWarpBarrier, "warp"},
    {"bar barrier", lowerBarrier},
    {"nanosleep", lowerSleep},
    {"griddepcontrol", lowerGridDependency},
    {"setmaxnreg", lowerRegisterHint},
    {"pmevent", lowerProfilerEvent},
    {"trap brkpt", lowerTrap},
    {"exit", lowerExit},
});

}  // namespace

Value callWarp(Operation& operation, const std::string& name, std::optional<Type> result, const Values& arguments) {
  return operation.builder().call("__cocl_" + name, result, arguments, Effect::Memory);
}

std::span<const Opcode> synchronizationOpcodes() { return kOpcodes; }

}  // namespace cocl::ptx
