// %tid, %laneid, %clock and their kin.
#pragma once

#include <optional>

#include "translator/ptx/instructions/operation.h"

namespace cocl::ptx {

// Nothing if `operand` names no special register.
std::optional<Value> readSpecialRegister(Operation& operation, const Operand& operand);

Value laneIndex(Builder& builder);

}  // namespace cocl::ptx
