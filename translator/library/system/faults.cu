// Traps, failed assertions and the other faults that end a thread.
#include "translator/library/system/faults.h"

#include "translator/library/system/print.h"
#include "translator/library/system/thread_geometry.h"

namespace cocl {

EXPORT void __cocl_fault(kernel_abi::Fault fault) {
  recordFault(fault);
  __cocl_exit();
}

DEVICE void trap() LLVM_INTRINSIC("trap");
DEVICE void trap() { __cocl_fault(kernel_abi::kTrapped); }

DEVICE void debugTrap() LLVM_INTRINSIC("debugtrap");
DEVICE void debugTrap() { trap(); }

DEVICE void exitThread() LLVM_INTRINSIC("nvvm.exit");
DEVICE void exitThread() { __cocl_exit(); }

namespace {

DEVICE __attribute__((noinline)) void printAssertion(const char* condition, const char* file, uint32_t line,
                                                     const char* function) {
  const struct {
    const char* file;
    uint32_t line;
    const char* function;
    uint32_t block[3];
    uint32_t thread[3];
    const char* condition;
  } items = {file,     line, function, {groupId(0), groupId(1), groupId(2)}, {localId(0), localId(1), localId(2)},
             condition};
  print(kernel_abi::kPrintToStderr, "%s:%u: %s: block: [%u,%u,%u], thread: [%u,%u,%u] Assertion `%s` failed.\n",
        {&items});
}

}  // namespace

EXPORT void __assert_fail(const char* condition, const char* file, uint32_t line, const char* function) {
  printAssertion(condition, file, line, function);
  __cocl_fault(kernel_abi::kAssertFailed);
}

// The variant that CUDA's own headers call.
EXPORT void __assertfail(const char* condition, const char* file, uint32_t line, const char* function,
                         uint64_t /*characterBytes*/) {
  __assert_fail(condition, file, line, function);
}

}  // namespace cocl
