#include "translator/printer/helpers.h"

namespace cocl {
namespace {

// A binary search; see image::ArgumentKind::AddressMap.
constexpr StringLiteral kTranslateAddress = R"(global char* cocl_translate(global const ulong* map, global char* a) {
  ulong low = 0, high = map[0];
  while (low < high) {
    ulong middle = (low + high) / 2;
    global const ulong* range = map + 1 + 3 * middle;
    if ((ulong)a < range[0]) high = middle;
    else if ((ulong)a >= range[1]) low = middle + 1;
    else return (global char*)((ulong)a + range[2]);
  }
  return a;
}
)";

constexpr StringLiteral kHidePrivateAddress = R"(ulong cocl_private_address(private char* a) {
  volatile ulong bits = (ulong)a;
  return bits;
}
)";

// CUDA's fence also orders a store before a later load, as only the strongest order does. OpenCL C 3.0 may lack that.
constexpr StringLiteral kDeviceFence = R"(void cocl_device_fence(void) {
#if __OPENCL_C_VERSION__ == 200 || defined(__opencl_c_atomic_order_seq_cst)
  atomic_work_item_fence(CLK_GLOBAL_MEM_FENCE | CLK_LOCAL_MEM_FENCE, memory_order_seq_cst, memory_scope_device);
#else
  atomic_work_item_fence(CLK_GLOBAL_MEM_FENCE | CLK_LOCAL_MEM_FENCE, memory_order_acq_rel, memory_scope_device);
#endif
}
)";

// No later access can start before the branch is decided. Which way it goes does not matter.
constexpr StringLiteral kAwait = R"(void cocl_await(uint value) {
  if (value == 0x9e3779b9u) mem_fence(CLK_GLOBAL_MEM_FENCE);
}
)";

// The driver's any and all test one lane after the other. Clang has had its own since version 14.
constexpr StringLiteral kAnyLane = R"(#if __has_builtin(__builtin_reduce_or)
#define cocl_any(truths) (__builtin_reduce_or(truths) < 0)
#else
#define cocl_any(truths) any(truths)
#endif
)";
constexpr StringLiteral kAllLanes = R"(#if __has_builtin(__builtin_reduce_and)
#define cocl_all(truths) (__builtin_reduce_and(truths) < 0)
#else
#define cocl_all(truths) all(truths)
#endif
)";

// Clang makes one instruction of this. PoCL's own shuffle takes three times as long.
constexpr StringLiteral kPermuteLanes = R"(static uint8 cocl_permute(uint8 from, uint8 at) {
  at &= 7u;
  return (uint8)(from[at.s0], from[at.s1], from[at.s2], from[at.s3],
                 from[at.s4], from[at.s5], from[at.s6], from[at.s7]);
}
)";

}  // namespace

StringRef helperOf(Builtin builtin) {
  switch (builtin) {
    case Builtin::TranslateAddress: return kTranslateAddress;
    case Builtin::HidePrivateAddress: return kHidePrivateAddress;
    case Builtin::DeviceFence: return kDeviceFence;
    case Builtin::AtomicAddDouble: return "#pragma OPENCL EXTENSION cl_khr_int64_extended_atomics : enable\n";
    case Builtin::Await: return kAwait;
    case Builtin::AnyLane: return kAnyLane;
    case Builtin::AllLanes: return kAllLanes;
    case Builtin::PermuteLanes: return kPermuteLanes;
    default: return "";
  }
}

}  // namespace cocl
