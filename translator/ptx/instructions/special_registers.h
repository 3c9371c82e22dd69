// %tid, %laneid, %clock and their kin.
#pragma once

#include <optional>

#include "translator/ptx/instructions/operation.h"

namespace cocl::ptx {

// These have the lanes x, y, z and w.
inline constexpr std::string_view kVectorRegisters =
    "%tid %ntid %ctaid %nctaid %clusterid %nclusterid %cluster_ctaid %cluster_nctaid";

// The only special registers that a native instruction reads from the hardware.
bool isClock(const std::string& name);

// Nothing if `operand` names no special register.
std::optional<Value> readSpecialRegister(Operation& operation, const Operand& operand);

Value laneIndex(Builder& builder);

}  // namespace cocl::ptx
