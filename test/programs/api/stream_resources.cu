// Every stream can print as much as the limit says, destroyed streams give their memory back, and a backlog is bounded.
// flags: -lpthread
#include <unistd.h>

#include <cassert>
#include <chrono>
#include <thread>

#include "check.h"

__global__ void report() {
  printf("block %5d thread %3d residual %12.6f has converged\n", blockIdx.x, threadIdx.x, 0.5);
}

__global__ void count(int* counter) {
  assert(counter != nullptr);
  atomicAdd(counter, 1);
}

void printing() {
  cudaStream_t stream;
  OK(cudaStreamCreate(&stream));
  std::FILE* file = std::tmpfile();
  const int terminal = dup(STDOUT_FILENO);
  dup2(fileno(file), STDOUT_FILENO);
  report<<<400, 128, 0, stream>>>();
  OK(cudaStreamSynchronize(stream));
  std::fflush(stdout);
  dup2(terminal, STDOUT_FILENO);
  OK(std::fseek(file, 0, SEEK_SET));
  int lines = 0;
  for (char line[100]; std::fgets(line, sizeof line, file) != nullptr;) ++lines;
  CHECK(lines == 400 * 128);
}

size_t free_bytes() {
  size_t bytes = 0;
  size_t total = 0;
  OK(cudaMemGetInfo(&bytes, &total));
  return bytes;
}

void stream_per_task() {
  int* counter = to_device(std::vector<int>{0});
  const size_t before = free_bytes();
  for (int task = 0; task < 500; ++task) {
    cudaStream_t stream;
    OK(cudaStreamCreate(&stream));
    count<<<1, 1, 0, stream>>>(counter);
    OK(cudaStreamDestroy(stream));
  }
  CHECK(free_bytes() + (200 << 20) > before);
  CHECK(to_host(counter, 1)[0] == 500);
}

void backlog() {
  constexpr int kLaunches = 20000;
  int* counter = to_device(std::vector<int>{0});
  count<<<1, 1>>>(counter);
  static std::atomic<int> launched{0};
  // It lets the stream go on once the launches have stopped coming.
  const auto hold_up = [](void*) {
    for (int seen = -1; seen != launched || seen < 1000;) {
      seen = launched;
      std::this_thread::sleep_for(std::chrono::milliseconds(200));
    }
    CHECK(launched < kLaunches);
  };
  OK(cudaLaunchHostFunc(nullptr, hold_up, nullptr));
  for (; launched < kLaunches; ++launched) count<<<1, 1>>>(counter);
  CHECK(to_host(counter, 1)[0] == kLaunches + 1);
}

int main() {
  printing();
  stream_per_task();
  backlog();
  return finish();
}
