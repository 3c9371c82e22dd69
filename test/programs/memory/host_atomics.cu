// Atomics of system scope on managed memory lose no update that the host makes right after the launch.
// also with: COCL_SHARE_HOST_MEMORY=0 COCL_SHARE_HOST_MEMORY=never
#include "check.h"

constexpr int kRounds = 200;
__managed__ int counted;

__global__ void count_with_function(int* counter) {
  for (int i = 0; i < kRounds; ++i) atomicAdd_system(counter, 1);
}

__global__ void count_with_ptx() {
  for (int i = 0; i < kRounds; ++i) asm volatile("red.relaxed.sys.add.u32 [%0], 1;" : : "l"(&counted) : "memory");
}

// The host goes on until the kernel has ended, so the two surely meet. Gives how often it has counted.
int count_on_host(int* counter) {
  int times = 0;
  for (bool running = true; running; running = cudaStreamQuery(nullptr) == cudaErrorNotReady) {
    for (int i = 0; i < 10000; ++i, ++times) __atomic_fetch_add(counter, 1, __ATOMIC_RELAXED);
  }
  return times;
}

int main() {
  count_with_ptx<<<16, 64>>>();
  int byHost = count_on_host(&counted);
  CHECK(counted == 16 * 64 * kRounds + byHost);

  int* counter;
  OK(cudaMallocManaged(&counter, sizeof(int)));
  for (int launch = 0; launch < 5; ++launch) {
    *counter = 0;
    count_with_function<<<16, 64>>>(counter);
    byHost = count_on_host(counter);
    CHECK(*counter == 16 * 64 * kRounds + byHost);
  }
  return finish();
}
