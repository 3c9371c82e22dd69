// What the pointers among a launch's arguments say about the memory that it reaches.
#pragma once

#include "image/kernel_code.h"
#include "runtime/stream/command.h"

namespace cocl::runtime {

// The value of a Pointer or an integer argument, without its sign.
uint64_t valueOf(const image::Argument& argument, const Launch& launch);

// Whether each pointer is null or leads to an allocation of its own; see LaunchFacts::separateMemory.
bool hasSeparateMemory(const Launch& launch, const image::KernelCode& code);

// Programs pass the difference of two pointers as a stride, counted in elements of up to this size.
inline constexpr uint64_t kWidestElementBytes = 16;

}  // namespace cocl::runtime
