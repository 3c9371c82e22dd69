// NV_IF_TARGET and its kin, which NVRTC has without <nv/target>. A program that includes that header gets its versions.
// The driver defines each NV_PROVIDES_SM_NN and NV_IS_EXACTLY_SM_NN as 0 or 1.
#pragma once

#define NV_IS_HOST 0
#define NV_IS_DEVICE 1
#define NV_ANY_TARGET 1
#define NV_NO_TARGET 0
#define __CUDA_MINIMUM_ARCH__ __CUDA_ARCH__
#define __CUDA_ARCH_HAS_FEATURE__(feature) __CUDA_ARCH_FEAT_##feature

#define __COCL_NV_PASTE(left, ...) __COCL_NV_PASTE_EXPANDED(left, __VA_ARGS__)
#define __COCL_NV_PASTE_EXPANDED(left, ...) left##__VA_ARGS__

// Statements may stand in parentheses, which hide their commas. Either way __COCL_NV_MARK comes to stand before them
// alone, and pasting turns it into a macro that is empty.
#define __COCL_NV_MARK(...) __COCL_NV_MARK __VA_ARGS__
#define __COCL_NV_DROP__COCL_NV_MARK
#define __COCL_NV_BLOCK(...) {__COCL_NV_PASTE(__COCL_NV_DROP, __COCL_NV_MARK __VA_ARGS__)}

#define __COCL_NV_IF_0(then, ...) __VA_OPT__(__COCL_NV_BLOCK(__VA_ARGS__))
#define __COCL_NV_IF_1(then, ...) __COCL_NV_BLOCK(then)
#define NV_IF_TARGET(target, ...) __COCL_NV_PASTE(__COCL_NV_IF_, target)(__VA_ARGS__)
#define NV_IF_ELSE_TARGET(target, then, otherwise) NV_IF_TARGET(target, then, otherwise)

// Takes the statements of the first target that holds. A macro cannot expand itself, so each step leaves the next to
// one of the rescans of __COCL_NV_RESCAN.
#define NV_DISPATCH_TARGET(...) __COCL_NV_RESCAN(__COCL_NV_RESCAN(__COCL_NV_RESCAN(__COCL_NV_STEP(__VA_ARGS__))))
#define __COCL_NV_RESCAN(...) __COCL_NV_SCAN(__COCL_NV_SCAN(__COCL_NV_SCAN(__COCL_NV_SCAN(__VA_ARGS__))))
#define __COCL_NV_SCAN(...) __VA_ARGS__
#define __COCL_NV_STEP(target, ...) __COCL_NV_PASTE(__COCL_NV_TAKE_, target)(__VA_ARGS__)
#define __COCL_NV_TAKE_1(statements, ...) __COCL_NV_BLOCK(statements)
#define __COCL_NV_TAKE_0(statements, ...) __VA_OPT__(__COCL_NV_NEXT __COCL_NV_NO_ARGUMENTS(__VA_ARGS__))
#define __COCL_NV_NEXT() __COCL_NV_STEP
#define __COCL_NV_NO_ARGUMENTS ()
