// Streams, threads, copies and host functions share managed, mapped and registered memory, and no write is lost.
// also with: COCL_SHARE_HOST_MEMORY=0 COCL_SHARE_HOST_MEMORY=never
// flags: -lpthread
#include <thread>

#include "kinds.h"

__global__ void count_up(int* counter) {
  for (int i = 0; i < 10; ++i) atomicAdd(counter, 1);
}
__global__ void bump_even_bytes(unsigned char* bytes) { ++bytes[2 * threadIdx.x]; }
__global__ void announce(volatile int* flag) { *flag = 1; }
__global__ void wait_for(const volatile int* flag) {
  while (*flag == 0) {
  }
}

cudaStream_t streams[2];

void atomics_in_two_streams(Kind kind) {
  const HostVisible<int> counter(kind, 1);
  for (int launch = 0; launch < 20; ++launch) count_up<<<10, 100, 0, streams[launch % 2]>>>(counter);
  OK(cudaDeviceSynchronize());
  CHECK(counter[0] == 200000);
}

void neighbouring_bytes(Kind kind) {
  const HostVisible<unsigned char> bytes(kind, 128);
  for (int round = 0; round < 100; ++round) {
    bump_even_bytes<<<1, 64, 0, streams[0]>>>(bytes);
    for (int i = 1; i < 128; i += 2) bytes[i] += 2;
    if (round % 7 == 0) OK(cudaStreamSynchronize(streams[1]));
  }
  OK(cudaStreamSynchronize(streams[0]));
  for (int i = 0; i < 128; ++i) CHECK(bytes[i] == (i % 2 == 0 ? 100 : 200));
}

void in_stream_order(Kind kind) {
  constexpr int kN = 100000;
  const HostVisible<int> data(kind, kN);
  const HostVisible<int> other(kind, kN);
  int* fives = to_device(std::vector<int>(kN, 5));
  OK(cudaMemsetAsync(data, 1, kN * sizeof(int), streams[0]));
  add(data, kN, 9, streams[0]);
  OK(cudaMemcpyAsync(data, fives, kN * sizeof(int), cudaMemcpyDefault, streams[0]));
  add(data, kN, 3, streams[0]);
  OK(cudaLaunchHostFunc(
      streams[0], [](void* p) { std::for_each_n(static_cast<int*>(p), kN, [](int& v) { v *= 10; }); }, data));
  cudaEvent_t scaled;
  OK(cudaEventCreate(&scaled));
  OK(cudaEventRecord(scaled, streams[0]));
  OK(cudaStreamWaitEvent(streams[1], scaled));
  add(data, kN, 1, streams[1]);
  OK(cudaMemcpyAsync(fives, data, kN * sizeof(int), cudaMemcpyDefault, streams[1]));
  OK(cudaMemcpyAsync(other, data, kN * sizeof(int), cudaMemcpyDefault, streams[1]));
  OK(cudaStreamSynchronize(streams[1]));
  CHECK(all(data, kN, 81) && all(other, kN, 81) && all(to_host(fives, kN).data(), kN, 81));
  data[kN / 2] = 5;
  OK(cudaMemcpy(fives, data, kN * sizeof(int), cudaMemcpyDefault));
  CHECK(to_host(fives, kN)[kN / 2] == 5);
  OK(cudaFree(fives));
}

// The host writes after the launch, and only then lets the stream go on. Another stream runs meanwhile.
void behind_a_gate(Kind kind) {
  const HostVisible<int> late(kind, 32);
  const HostVisible<int> free_running(kind, 32);
  std::atomic<bool> open{false};
  OK(cudaLaunchHostFunc(
      streams[0],
      [](void* gate) {
        while (!*static_cast<std::atomic<bool>*>(gate)) std::this_thread::yield();
      },
      &open));
  add(late, 32, 1, streams[0]);
  add(free_running, 32, 2, streams[1]);
  OK(cudaStreamSynchronize(streams[1]));
  CHECK(all(free_running, 32, 2));
  std::fill_n(&late[0], 32, 40);
  open = true;
  OK(cudaStreamSynchronize(streams[0]));
  CHECK(all(late, 32, 41));
}

// The threads' allocations share pages.
void threads(Kind kind) {
  std::vector<std::thread> workers;
  for (int id = 1; id <= 4; ++id) {
    workers.emplace_back([id, kind] {
      const HostVisible<int> mine(kind, 64);
      const auto bump = [](void* p) { std::for_each_n(static_cast<int*>(p), 64, [](int& v) { ++v; }); };
      for (int round = 0; round < 30; ++round) {
        add(mine, 64, id, cudaStreamPerThread);
        OK(cudaLaunchHostFunc(cudaStreamPerThread, bump, mine));
        OK(cudaStreamSynchronize(cudaStreamPerThread));
        bump(mine);
      }
      CHECK(all(mine, 64, 30 * (id + 2)));
    });
  }
  for (auto& worker : workers) worker.join();
}

void polling(Kind kind) {
  const HostVisible<int> flag(kind, 1);
  volatile int& watched = flag[0];
  announce<<<1, 1, 0, streams[0]>>>(flag);
  while (watched == 0) std::this_thread::yield();
  OK(cudaStreamSynchronize(streams[0]));

  int concurrent = 0;
  OK(cudaDeviceGetAttribute(&concurrent, cudaDevAttrConcurrentManagedAccess, 0));
  if (!concurrent || kind == Kind::Registered) return;
  watched = 0;
  wait_for<<<1, 1, 0, streams[0]>>>(flag);
  watched = 1;
  OK(cudaStreamSynchronize(streams[0]));
}

int main() {
  for (cudaStream_t& stream : streams) OK(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
  for (const Kind kind : kKinds) {
    atomics_in_two_streams(kind);
    neighbouring_bytes(kind);
    in_stream_order(kind);
    behind_a_gate(kind);
    threads(kind);
    polling(kind);
  }
  return finish();
}
