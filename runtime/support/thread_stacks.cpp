#include "runtime/support/thread_stacks.h"

#include <pthread.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>

#include "runtime/support/bytes.h"

namespace cocl::runtime {
namespace {

// Enough for a block of 1,024 CUDA threads, each with 512 KiB of variables and the largest recursion stack, 1 MiB.
constexpr size_t kLargestStack = 1792 * kMiB;
constexpr size_t kModestStack = 64 * kMiB;

// Returns the default size that is in effect afterwards. A size of 0 only queries it.
size_t setDefaultStack(size_t bytes) {
  pthread_attr_t defaults;
  if (pthread_getattr_default_np(&defaults) != 0) return 0;
  size_t current = 0;
  pthread_attr_getstacksize(&defaults, &current);
  if (pthread_attr_setstacksize(&defaults, bytes) == 0 && pthread_setattr_default_np(&defaults) == 0) current = bytes;
  pthread_attr_destroy(&defaults);
  return current;
}

// An unused stack costs only address space, so a large one is free unless address space is limited or the system
// reserves memory for every mapping.
bool hasNoLimit(int resource) {
  rlimit limit{};
  return getrlimit(resource, &limit) == 0 && limit.rlim_cur == RLIM_INFINITY;
}

bool reservesMemoryForAddresses() {
  char policy = 0;
  std::ifstream("/proc/sys/vm/overcommit_memory").get(policy);
  return policy == '2';
}

// Linux refuses a mapping that is larger than all its memory, and PoCL ends the process if it cannot start a thread.
bool canMap(size_t bytes) {
  void* trial = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_STACK, -1, 0);
  return trial != MAP_FAILED && munmap(trial, bytes) == 0;
}

// After mlockall(MCL_FUTURE) every page is resident from the start.
bool locksNewMemory() {
  void* page = mmap(nullptr, 1, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (page == MAP_FAILED) return true;
  unsigned char resident = 0;
  mincore(page, 1, &resident);
  munmap(page, 1);
  return (resident & 1) != 0;
}

size_t affordableStack() {
  if (!hasNoLimit(RLIMIT_AS) || !hasNoLimit(RLIMIT_DATA)) return 0;
  if (reservesMemoryForAddresses() || locksNewMemory()) return kModestStack;
  size_t bytes = kLargestStack;
  while (bytes > kModestStack && !canMap(bytes)) bytes /= 2;
  return bytes;
}

size_t mappedBytes() {
  size_t pages = 0;
  std::ifstream("/proc/self/statm") >> pages;
  return pages * sysconf(_SC_PAGESIZE);
}

}  // namespace

LargeThreadStacks::LargeThreadStacks()
    : before_(setDefaultStack(0)),
      bytes_(setDefaultStack(std::max(before_, affordableStack()))),
      mappedBefore_(mappedBytes()) {}

size_t LargeThreadStacks::bytesOfEach(size_t threads) const {
  return mappedBytes() >= mappedBefore_ + threads * bytes_ ? bytes_ : before_;
}

LargeThreadStacks::~LargeThreadStacks() { setDefaultStack(before_); }

}  // namespace cocl::runtime
