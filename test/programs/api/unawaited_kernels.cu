// Kernels run with no further call from the host, and one's fault is reported by whatever waits for it.
#undef NDEBUG
#include <cassert>
#include <chrono>
#include <thread>
#include "check.h"

__global__ void count(volatile int* launches, int rounds) {
  for (volatile int round = 0; round < rounds;) round = round + 1;
  *launches = *launches + 1;
  __threadfence_system();
}

__global__ void require_positive(int number) { assert(number > 0); }

void pause_stream(void* /*unused*/) { std::this_thread::sleep_for(std::chrono::milliseconds(20)); }

// Each launch but the first finds the stream busy, which is when a driver would hold it back.
void start_unawaited() {
  int* pinned;
  OK(cudaMallocHost(&pinned, sizeof(int)));
  volatile int* launches = pinned;
  *launches = 0;
  int expected = 0;
  for (const int batch : {1, 2, 7, 100}) {
    if (batch == 7) OK(cudaLaunchHostFunc(nullptr, pause_stream, nullptr));
    for (int launch = 0; launch < batch; ++launch) count<<<1, 1>>>(launches, 20000);
    expected += batch;
    for (int wait = 0; wait < 60000 && *launches != expected; ++wait)
      std::this_thread::sleep_for(std::chrono::milliseconds(1));
    CHECK(*launches == expected);
  }
  OK(cudaFreeHost(pinned));
}

// The host waits for another stream alone, while the faulty kernel's has later work.
void report_through_another_stream() {
  cudaStream_t faulty, waiting;
  cudaEvent_t checked, later;
  int* launches = to_device(std::vector<int>(1));
  for (cudaStream_t* stream : {&faulty, &waiting}) OK(cudaStreamCreateWithFlags(stream, cudaStreamNonBlocking));
  for (cudaEvent_t* event : {&checked, &later}) OK(cudaEventCreate(event));
  for (const int number : {1, 0}) {
    require_positive<<<1, 1, 0, faulty>>>(number);
    cudaEventRecord(checked, faulty);
    count<<<1, 1, 0, faulty>>>(launches, 2000000);
    cudaEventRecord(later, faulty);
    cudaStreamWaitEvent(waiting, checked);
    CHECK(cudaStreamSynchronize(waiting) == (number > 0 ? cudaSuccess : cudaErrorAssert));
  }
}

int main() {
  start_unawaited();
  report_through_another_stream();
  return finish();
}
