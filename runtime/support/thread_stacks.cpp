#include "runtime/support/thread_stacks.h"

#include <pthread.h>
#include <sys/resource.h>

#include "runtime/support/bytes.h"

namespace cocl::runtime {
namespace {

constexpr size_t kLargeStack = 64 * kMiB;

// Gives the default size afterwards. A size of 0 changes nothing.
size_t setDefaultStack(size_t bytes) {
  pthread_attr_t defaults;
  if (pthread_getattr_default_np(&defaults) != 0) return 0;
  size_t current = 0;
  pthread_attr_getstacksize(&defaults, &current);
  if (pthread_attr_setstacksize(&defaults, bytes) == 0 && pthread_setattr_default_np(&defaults) == 0) current = bytes;
  pthread_attr_destroy(&defaults);
  return current;
}

// A stack costs only addresses until it is used.
bool hasAddressesToSpare() {
  rlimit limit{};
  return getrlimit(RLIMIT_AS, &limit) == 0 && limit.rlim_cur == RLIM_INFINITY;
}

}  // namespace

LargeThreadStacks::LargeThreadStacks()
    : before_(setDefaultStack(0)),
      bytes_(before_ < kLargeStack && hasAddressesToSpare() ? setDefaultStack(kLargeStack) : before_) {}

LargeThreadStacks::~LargeThreadStacks() { setDefaultStack(before_); }

}  // namespace cocl::runtime
