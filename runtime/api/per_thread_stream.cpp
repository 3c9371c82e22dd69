// Each call that can use the default stream also exists as NAME_ptsz, in which that is the thread's own stream. The
// headers select those under CUDA_API_PER_THREAD_DEFAULT_STREAM, so each source file of a program can choose.
#include "runtime/api/driver/entry.h"
#include "runtime/api/thread_state.h"

namespace cocl::runtime {
namespace {

template <auto kCall>
struct PerThread;

template <class Result, class... Parameters, Result (*kCall)(Parameters...)>
struct PerThread<kCall> {
  static Result call(Parameters... arguments) {
    const bool former = std::exchange(thisThread().nullStreamIsPerThread, true);
    const Result result = kCall(arguments...);
    thisThread().nullStreamIsPerThread = former;
    return result;
  }
};

}  // namespace

// Only an indirect function (ifunc) can give a template's instance a C name. Its resolver is not instrumented, since it
// runs before a sanitizer is ready.
#define DEFINE_PER_THREAD_CALL(name)                                                                        \
  extern "C" {                                                                                              \
  __attribute__((used, no_sanitize("address", "thread", "undefined"))) decltype(&(name)) resolve_##name() { \
    return &PerThread<&(name)>::call;                                                                       \
  }                                                                                                         \
  __attribute__((visibility("default"), ifunc("resolve_" #name))) decltype(name) name##_ptsz;               \
  }

#define COCL_STREAM_CALL DEFINE_PER_THREAD_CALL
#include <cocl/runtime_stream_calls.def>
#define COCL_STREAM_CALL DEFINE_PER_THREAD_CALL
#include <cocl/driver_stream_calls.def>

}  // namespace cocl::runtime
