// Functions that passes bring in for what a device lacks. Stored programs never call them.
#pragma once

#include "translator/library/primitives.h"

// Defines one. It arrives when address spaces are already resolved, so it must not use memory.
#define EMULATION(name, Result, function, ...)                \
  DEVICE Result function(__VA_ARGS__) asm("emulated." #name); \
  DEVICE Result function(__VA_ARGS__)
#define OUT_OF_LINE __attribute__((noinline))
