// Volatile and uncached accesses of every width move their own bytes and no others, and blocks never see half of one.
// also with: COCL_PROFILE=portable
#include <cstring>

#include "check.h"

using u64 = unsigned long long;
constexpr int kBlocks = 8, kThreads = 64, kCount = kBlocks * kThreads, kRounds = 200;

struct __attribute__((packed)) Misaligned {
  char before;
  volatile u64 value;
};

// Neighbours belong to different blocks.
__device__ int spreadIndex() { return threadIdx.x * kBlocks + blockIdx.x; }

template <class T>
__global__ void copyVolatile(const volatile T* from, volatile T* to) {
  for (int round = 0; round < 10; ++round) to[spreadIndex()] = from[spreadIndex()];
}

template <class T>
__global__ void copyUncached(const T* from, T* to) {
  __stcg(to + spreadIndex(), __ldcg(from + spreadIndex()));
}

__global__ void copyMisaligned(const Misaligned* from, Misaligned* to) {
  to[spreadIndex()].before = from[spreadIndex()].before;
  to[spreadIndex()].value = from[spreadIndex()].value;
}

template <class T, class Kernel>
void checkCopy(Kernel kernel, int mask = 0xff) {
  std::vector<unsigned char> bytes(kCount * sizeof(T));
  for (size_t i = 0; i < bytes.size(); ++i) bytes[i] = (i * 37 + i / 251) & mask;
  unsigned char* copy = device_array<unsigned char>(bytes.size());
  kernel<<<kBlocks, kThreads>>>(reinterpret_cast<T*>(to_device(bytes)), reinterpret_cast<T*>(copy));
  CHECK(to_host(copy, bytes.size()) == bytes);
}

// Every message has equal halves.
template <class Pair>
__global__ void sendAndReceive(Pair* mailbox, int* torn) {
  for (int round = 0; round < kRounds; ++round) {
    const unsigned own = spreadIndex() * kRounds + round;
    if (round % 2 == blockIdx.x % 2) __stcg(mailbox, Pair{own, own});
    const Pair seen = __ldcg(mailbox);
    if (seen.x != seen.y) atomicAdd(torn, 1);
  }
}

template <class Pair>
void checkMessages() {
  int* torn = to_device(std::vector<int>{0});
  sendAndReceive<<<kBlocks, kThreads>>>(to_device(std::vector<Pair>(1)), torn);
  CHECK(to_host(torn, 1)[0] == 0);
}

int main() {
  checkCopy<bool>(copyVolatile<bool>, 1);
  checkCopy<char>(copyVolatile<char>);
  checkCopy<short>(copyVolatile<short>);
  checkCopy<float>(copyVolatile<float>);
  checkCopy<double>(copyVolatile<double>);
  checkCopy<uchar2>(copyUncached<uchar2>);
  checkCopy<float2>(copyUncached<float2>);
  checkCopy<float4>(copyUncached<float4>);
  checkCopy<Misaligned>(copyMisaligned);
  checkMessages<uint2>();
  checkMessages<ulonglong2>();
  return finish();
}
