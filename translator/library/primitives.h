// What the device library can ask of the translator.
//
// The library is CUDA C++. A function in it defines the symbol of its name for all device code, and one labelled
// LLVM_INTRINSIC defines that intrinsic. A function in targets/NAME replaces the common one of the same name.
//
// Programs are stored before the library is linked, so its exported names and signatures are a stored format:
// test/translator/library_interface.txt lists them. A stored program was also optimised on the assumption that a
// function has only the effects of its present definitions, on all targets together. So a new definition must not have
// more.
#pragma once

#include <cstdint>

#ifdef __CUDA__
#include "cocl/c_library.h"  // clang's <new> needs malloc and free
#endif
#include "image/kernel_abi.h"
#include "translator/library/sync/sync_operation.h"

#define DEVICE __attribute__((device))
#define EXPORT extern "C" DEVICE

// Declares a function as a row of translator/ir/builtins.def. `tag` only tells overloads apart:
//   DEVICE float approximateRsqrt(float) PURE_BUILTIN(Rsqrt, f32);
#define PURE_BUILTIN(name, tag) asm("builtin." #name "." #tag) __attribute__((const))
#define EFFECT_BUILTIN(name, tag) asm("builtin." #name "." #tag)

// The same for an expression that only one target has, spelt as in that table. It counts as divergent, unless it
// is pure and has arguments.
//   DEVICE float openclSin(float) OPENCL_PURE(f32, "sin($0)");
// The tag may go on with the extensions to enable, and with opencl_c_2 for that version: f16x2 + cl_khr_fp16.
#define OPENCL_PURE(tag, expression) asm("opencl." #tag ":" expression) __attribute__((const))
#define OPENCL_EFFECT(tag, expression) asm("opencl." #tag ":" expression)

// Labels the declaration of a function that replaces an intrinsic, such as LLVM_INTRINSIC("sin.f32").
#define LLVM_INTRINSIC(name) asm("cocl.llvm." name)

// Defines the intrinsic that reads one of PTX's special registers.
#define SPECIAL_REGISTER(function, name, value)                          \
  DEVICE uint32_t function() LLVM_INTRINSIC("nvvm.read.ptx.sreg." name); \
  DEVICE uint32_t function() { return value; }

// Declares a function that gives a feature or setting of the target, by its name in the text form. It is a constant by
// the time a kernel is printed, and branches on it are gone.
//   DEVICE uint32_t subGroupWidth() TARGET_ITEM("sub-group-width");
#define TARGET_ITEM(name) asm("target." name) __attribute__((const))

// A sync point: synchronises as `operation` says, on a target without native warps. lower-sync chooses how.
EXPORT uint32_t __cocl_sync(cocl::SyncOperation operation, uint32_t mask, uint32_t value, uint32_t operand);

// A word of the calling thread's own, zero when the thread starts.
EXPORT uint32_t* __cocl_thread_word() __attribute__((const));

// The first of the slots that the block holds for its warps; see system/warp_slots.cu.
EXPORT uint32_t __cocl_first_warp_slot() __attribute__((const));

// Ends the calling thread.
EXPORT __attribute__((noreturn)) void __cocl_exit();

// Makes `fault` the device's error, and ends the calling thread.
EXPORT __attribute__((noreturn)) void __cocl_fault(cocl::kernel_abi::Fault fault);
