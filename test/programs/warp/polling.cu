// A thread waits in a loop for a later thread of its block, in each of the ways in which memory can be polled.
// also with: COCL_PROFILE=portable COCL_PROFILE=cpu
#include "check.h"

constexpr int kThreads = 64, kMessage = 42;

enum Way {
  kQueue,
  kSemaphore,
  kCall,
  kPtx,
  kChangingAddress,
  kAddedZero,
  kLowBit,
  kFence,
  kPrivateCopy,
  kGoto,
  kLockedBit
};

__device__ __noinline__ bool isSet(int* word) { return atomicOr(word, 0) != 0; }
__device__ __noinline__ void fetch(const volatile int* word, int* copy) { *copy = *word; }

template <Way kWay>
__device__ void waitFor(int* words, int zero) {
  volatile int* watched = words;
  if (kWay == kQueue) {
    int head = 0;
    do {
      head = watched[1];
    } while (head == watched[0] || atomicCAS(words + 1, head, head + 1) != head);
  } else if (kWay == kSemaphore) {
    while (atomicSub(words, 1) <= 0) atomicAdd(words, 1);
  } else if (kWay == kCall) {
    while (!isSet(words)) __nanosleep(10);
  } else if (kWay == kPtx) {
    // NOLINTNEXTLINE(bugprone-infinite-loop): the asm statement writes the variable
    for (int seen = 0; seen == 0;) asm volatile("ld.acquire.gpu.s32 %0, [%1];" : "=r"(seen) : "l"(words) : "memory");
  } else if (kWay == kChangingAddress) {
    for (int i = 1; watched[i] == 0;) i = (i + 1) % 2;
  } else if (kWay == kAddedZero) {
    while (atomicAdd(words, zero) < 1) __nanosleep(10);
  } else if (kWay == kLowBit) {
    while (atomicAdd(words, 2) % 2 == 0) __nanosleep(10);
  } else if (kWay == kFence) {
    while (words[0] == 0) __threadfence();
  } else if (kWay == kPrivateCopy) {
    for (int copy = 0; copy == 0;) fetch(words, &copy);
  } else if (kWay == kGoto) {
    if (zero == 0) goto second;
  first:
    if (watched[1] != 0) return;
  second:
    if (watched[0] == 0) goto first;
  } else {
    // It retries with what it saw, but only a value with the bit set will do.
    for (int seen = 0, expected = 1; (seen = atomicCAS(words, expected, expected)) != expected;) expected = seen | 1;
  }
}

template <Way kWay>
__global__ void handOver(int* words, int sender, int zero) {
  if (threadIdx.x == 0) {
    waitFor<kWay>(words, zero);
    __threadfence();
    words[3] = *static_cast<volatile int*>(words + 2);
  } else if (threadIdx.x == sender) {
    words[2] = kMessage;
    __threadfence();
    atomicAdd(words, 1);
  }
}

template <Way kWay>
void check() {
  for (const int sender : {1, kThreads - 1}) {
    int* words = to_device(std::vector<int>(4));
    handOver<kWay><<<1, kThreads>>>(words, sender, 0);
    CHECK(to_host(words, 4)[3] == kMessage);
  }
}

// The other lanes of the first warp wait with the one that polls.
__global__ void waitForWarp(int* out) {
  __shared__ volatile int flag, message;
  flag = message = 0;
  __syncthreads();
  if (threadIdx.x == kThreads - 1) {
    message = kMessage;
    flag = 1;
  }
  if (threadIdx.x == 31) {
    while (flag == 0) __nanosleep(10);
  }
  if (threadIdx.x < 32) out[threadIdx.x] = message;
}

int main() {
  check<kQueue>();
  check<kSemaphore>();
  check<kCall>();
  check<kPtx>();
  check<kChangingAddress>();
  check<kAddedZero>();
  check<kLowBit>();
  check<kFence>();
  check<kPrivateCopy>();
  check<kGoto>();
  check<kLockedBit>();

  int* out = device_array<int>(32);
  waitForWarp<<<1, kThreads>>>(out);
  CHECK(to_host(out, 32) == std::vector<int>(32, kMessage));
  return finish();
}
