// A child forked after CUDA has started gets errors, and any thread may call `exit` while a kernel is being built.
// environment: POCL_KERNEL_CACHE=0 COCL_CACHE_MIB=0
// flags: -lpthread
#include <sys/wait.h>
#include <unistd.h>

#include <thread>

#include "check.h"

__global__ void compute(float* p) { p[threadIdx.x + 1] = sinf(p[0]) + powf(p[0], 2.5f); }

constexpr int kChosenStatus = 7;

void launch() { compute<<<1, 32>>>(device_array<float>(33)); }

template <class Work>
void expect_chosen_status(const Work& work) {
  const pid_t child = fork();
  if (child == 0) {
    alarm(200);
    work();
  }
  int status = 0;
  CHECK(waitpid(child, &status, 0) == child && WIFEXITED(status) && WEXITSTATUS(status) == kChosenStatus);
}

int main() {
  expect_chosen_status([] {
    std::thread([] {
      launch();
      std::exit(kChosenStatus);
    }).join();
  });
  expect_chosen_status([] {
    launch();
    std::thread([] { std::exit(kChosenStatus); }).join();
  });

  OK(cudaFree(nullptr));
  expect_chosen_status([] {
    void* memory = nullptr;
    const bool refused = cudaMalloc(&memory, 4) == cudaErrorInitializationError &&
                         cudaDeviceSynchronize() == cudaErrorInitializationError;
    std::exit(refused ? kChosenStatus : 1);
  });
  OK(cudaDeviceSynchronize());
  return finish();
}
