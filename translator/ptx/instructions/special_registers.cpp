#include "translator/ptx/instructions/special_registers.h"

#include <algorithm>

namespace cocl::ptx {
namespace {

Value readThroughIntrinsic(Builder& builder, std::string name) {
  std::ranges::replace(name, '_', '.');
  return builder.intrinsic("nvvm.read.ptx.sreg." + name.substr(1), kU32);
}

std::optional<Value> readClock(Builder& builder, const std::string& name) {
  if (!isListed(name, "%clock %clock_hi %clock64 %globaltimer %globaltimer_lo %globaltimer_hi")) return std::nullopt;
  const Value time = builder.call("clock64", kU64, {}, Effect::Ordered);
  return isListed(name, "%clock64 %globaltimer") ? time : time.part(kU32, name.ends_with("_hi") ? 1 : 0);
}

}  // namespace

Value laneIndex(Builder& builder) { return readThroughIntrinsic(builder, "%laneid"); }

std::optional<Value> readSpecialRegister(Operation& operation, const Operand& operand) {
  Builder& builder = operation.builder();
  const std::string& name = operand.name;
  if (isListed(name, "%tid %ntid %ctaid %nctaid") && isListed(operand.selector, "x y z")) {
    return readThroughIntrinsic(builder, name + '.' + operand.selector);
  }
  if (!operand.selector.empty()) return std::nullopt;
  if (isListed(name, "%laneid %lanemask_eq %lanemask_lt %lanemask_le %lanemask_gt %lanemask_ge") ||
      isListed(name, "%warpid %nwarpid %smid %nsmid")) {
    return readThroughIntrinsic(builder, name);
  }
  const std::optional<Value> value = readClock(builder, name);
  if (value) operation.preferNative({.effect = Effect::Ordered});
  return value;
}

}  // namespace cocl::ptx
