#include "translator/ptx/instructions/special_registers.h"

#include <algorithm>
#include <cstddef>

#include "image/kernel_abi.h"

namespace cocl::ptx {
namespace {

using kernel_abi::LaunchShape;

// The unit in which sm_80 allocates shared memory.
constexpr uint32_t kSharedUnit = 128;

Value readThroughIntrinsic(Builder& builder, std::string name) {
  std::ranges::replace(name, '_', '.');
  return builder.intrinsic("nvvm.read.ptx.sreg." + name.substr(1), kU32);
}

// Every block is a cluster of its own.
std::optional<Value> readPosition(Builder& builder, const std::string& name, const std::string& axis) {
  if (!isListed(name, kVectorRegisters) || !isListed(axis, "x y z w")) return std::nullopt;
  if (axis == "w" || name == "%cluster_ctaid") return builder.constant(kU32, 0);
  if (name == "%cluster_nctaid") return builder.constant(kU32, 1);
  if (name == "%clusterid") return readThroughIntrinsic(builder, "%ctaid." + axis);
  return readThroughIntrinsic(builder, (name == "%nclusterid" ? "%nctaid" : name) + '.' + axis);
}

std::optional<Value> readConstant(Builder& builder, const std::string& name) {
  if (name == "%is_explicit_cluster") return builder.constant(kPredicate, 0);
  if (name == "%cluster_ctarank") return builder.constant(kU32, 0);
  if (name == "%cluster_nctarank") return builder.constant(kU32, 1);
  // PTX leaves the performance counters undefined, and they stand still without a profiler.
  const std::string_view counter = std::string_view(name).substr(0, name.size() - (name.ends_with("_64") ? 3 : 0));
  if (isListed(counter, "%pm0 %pm1 %pm2 %pm3 %pm4 %pm5 %pm6 %pm7")) return builder.constant(kU64, 0);
  return std::nullopt;
}

std::optional<Value> readOfLaunch(Builder& builder, const std::string& name) {
  if (!isListed(name, "%gridid %dynamic_smem_size %total_smem_size")) return std::nullopt;
  const auto field = [&](size_t offset, Type type) {
    return builder.load(builder.offset(builder.launchShape(), offset), type, Access::Constant);
  };
  if (name == "%gridid") return field(offsetof(LaunchShape, gridId), kU64);
  const Value dynamic = field(offsetof(LaunchShape, dynamicSharedBytes), kU32);
  if (name == "%dynamic_smem_size") return dynamic;
  return (dynamic + field(offsetof(LaunchShape, staticSharedBytes), kU32) + (kSharedUnit - 1)) & ~(kSharedUnit - 1);
}

// What NVIDIA's driver provides for nvcc's cooperative groups: scratch for tiles of several warps, and the high and low
// half of an address that lies one word before the counter of the grid's barrier.
std::optional<Value> readOfDriver(Builder& builder, const std::string& name) {
  if (name == "%reserved_smem_offset_1") return builder.reservedShared();
  if (isListed(name, "%envreg1 %envreg2")) {
    const Value workspace =
        builder.offset(builder.gridState(), offsetof(kernel_abi::GridState, arrivals) - kU32.bytes());
    return workspace.part(kU32, name == "%envreg1" ? 1 : 0);
  }
  if (name.starts_with("%envreg") || name.starts_with("%reserved_smem_") ||
      isListed(name, "%aggr_smem_size %current_graph_exec"))
    throw Error("'" + name + "' is not supported, since only NVIDIA's driver knows its value");
  return std::nullopt;
}

}  // namespace

bool isClock(const std::string& name) {
  return isListed(name, "%clock %clock_hi %clock64 %globaltimer %globaltimer_lo %globaltimer_hi");
}

Value laneIndex(Builder& builder) { return readThroughIntrinsic(builder, "%laneid"); }

std::optional<Value> readSpecialRegister(Operation& operation, const Operand& operand) {
  Builder& builder = operation.builder();
  const std::string& name = operand.name;
  if (!operand.selector.empty()) return readPosition(builder, name, operand.selector);
  if (isListed(name, "%laneid %lanemask_eq %lanemask_lt %lanemask_le %lanemask_gt %lanemask_ge") ||
      isListed(name, "%warpid %nwarpid %smid %nsmid")) {
    return readThroughIntrinsic(builder, name);
  }
  if (isClock(name)) {
    operation.preferNative({.effect = Effect::Ordered});
    const Value time = builder.call("clock64", kU64, {}, Effect::Ordered);
    return isListed(name, "%clock64 %globaltimer") ? time : time.part(kU32, name.ends_with("_hi") ? 1 : 0);
  }
  for (const auto read : {readConstant, readOfLaunch, readOfDriver}) {
    if (const std::optional<Value> value = read(builder, name)) return value;
  }
  return std::nullopt;
}

}  // namespace cocl::ptx
