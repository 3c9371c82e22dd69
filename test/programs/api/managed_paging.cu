// Managed and registered memory on a device with memory of its own: files, host functions, copies and other threads
// all see the right data, and a crash elsewhere still reaches the program's own handler.
// environment: COCL_SHARE_HOST_MEMORY=0
// flags: -lpthread
#include <setjmp.h>
#include <signal.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>
#include <thread>

#include "check.h"

constexpr int kN = 200000;

__global__ void add(int* data, int n, int addend) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) data[i] += addend;
}

void launch(int* data, int n, int addend, cudaStream_t stream = nullptr) {
  add<<<(n + 255) / 256, 256, 0, stream>>>(data, n, addend);
}

bool all(const int* data, int n, int value) { return std::count(data, data + n, value) == n; }

void files(int* data) {
  std::fill_n(data, kN, 1);
  launch(data, kN, 2);
  OK(cudaDeviceSynchronize());
  std::FILE* file = std::tmpfile();
  CHECK(std::fwrite(data, sizeof(int), kN, file) == kN);
  launch(data, kN, 100);
  OK(cudaDeviceSynchronize());
  OK(std::fseek(file, 0, SEEK_SET));
  CHECK(std::fread(data, sizeof(int), kN, file) == kN);
  launch(data, kN, 4);
  OK(cudaDeviceSynchronize());
  CHECK(pwrite(fileno(file), data, kN * sizeof(int), 0) == kN * sizeof(int));
  launch(data, kN, 100);
  OK(cudaDeviceSynchronize());
  std::ifstream stream("/proc/self/fd/" + std::to_string(fileno(file)), std::ios::binary);
  CHECK(stream.read(reinterpret_cast<char*>(data), kN * sizeof(int)).good());
  CHECK(all(data, kN, 7));
}

void ordering(int* data) {
  cudaStream_t stream;
  OK(cudaStreamCreate(&stream));
  OK(cudaMemsetAsync(data, 0, kN * sizeof(int), stream));
  launch(data, kN, 3, stream);
  OK(cudaLaunchHostFunc(
      stream, [](void* p) { std::for_each_n(static_cast<int*>(p), kN, [](int& v) { v *= 10; }); }, data));
  launch(data, kN, 1, stream);
  OK(cudaStreamSynchronize(stream));
  data[kN / 2] = 5;
  const std::vector<int> copy = to_host(data, kN);
  CHECK(copy[kN / 2] == 5 && std::count(copy.begin(), copy.end(), 31) == kN - 1);
}

// Each thread has an allocation of its own, and they share pages.
void threads() {
  std::vector<std::thread> workers;
  for (int id = 1; id <= 4; ++id) {
    workers.emplace_back([id] {
      int* mine;
      OK(cudaMallocManaged(&mine, 64 * sizeof(int)));
      for (int round = 0; round < 20; ++round) {
        std::fill_n(mine, 64, round);
        launch(mine, 64, id, cudaStreamPerThread);
        OK(cudaStreamSynchronize(cudaStreamPerThread));
        CHECK(all(mine, 64, round + id));
      }
      OK(cudaFree(mine));
    });
  }
  for (auto& worker : workers) worker.join();
}

// Two streams work on the halves of one registration.
void registered() {
  std::vector<int> host(2048, 1);
  int* alias;
  cudaStream_t streams[2];
  OK(cudaHostRegister(host.data(), host.size() * sizeof(int), cudaHostRegisterMapped));
  OK(cudaHostGetDevicePointer(&alias, host.data(), 0));
  for (int half = 0; half < 2; ++half) {
    OK(cudaStreamCreate(&streams[half]));
    launch(alias + 1024 * half, 1024, half + 1, streams[half]);
  }
  OK(cudaDeviceSynchronize());
  CHECK(all(&host[0], 1024, 2) && all(&host[1024], 1024, 3));
  OK(cudaHostUnregister(host.data()));
}

sigjmp_buf recovery;

void ownHandler(int* data) {
  data[0] = 1;
  signal(SIGSEGV, [](int) { siglongjmp(recovery, 1); });
  launch(data, 1, 1);
  OK(cudaDeviceSynchronize());
  auto* forbidden = static_cast<volatile int*>(mmap(nullptr, 4096, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0));
  volatile int seen = 0;
  if (sigsetjmp(recovery, 1) == 0) {
    seen = data[0];
    seen = *forbidden;
  }
  CHECK(seen == 2);
}

int main() {
  int* data;
  OK(cudaMallocManaged(&data, kN * sizeof(int)));
  files(data);
  ordering(data);
  threads();
  registered();
  ownHandler(data);
  return finish();
}
