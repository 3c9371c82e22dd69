// Launches of one executable graph follow each other, and its temporaries share memory where their lives allow it.
#include "check.h"

__global__ void slow_increment(volatile int* counter, volatile int* busy) {
  const int before = *counter;
  for (int i = 0; i < 100000; ++i) *busy = i;
  *counter = before + 1;
}
__global__ void store(int* temporary, int value) { *temporary = value; }
__global__ void accumulate(const int* temporary, int* sum) { atomicAdd(sum, *temporary); }

cudaStream_t streams[2];

template <class Work>
cudaGraphExec_t capture(const Work& work) {
  cudaGraph_t graph;
  cudaGraphExec_t executable;
  OK(cudaStreamBeginCapture(streams[0], cudaStreamCaptureModeGlobal));
  work();
  OK(cudaStreamEndCapture(streams[0], &graph));
  OK(cudaGraphInstantiateWithFlags(&executable, graph, 0));
  OK(cudaGraphDestroy(graph));
  return executable;
}

void launch_order() {
  int* words = to_device(std::vector<int>(2, 0));
  cudaGraphExec_t executable = capture([&] { slow_increment<<<1, 1, 0, streams[0]>>>(words, words + 1); });
  for (int launch = 0; launch < 100; ++launch) OK(cudaGraphLaunch(executable, streams[launch % 2]));
  CHECK(to_host(words, 1)[0] == 100);
}

void temporaries() {
  int* sum = to_device(std::vector<int>{0});
  cudaGraphExec_t executable = capture([&] {
    int* lasting;
    OK(cudaMallocAsync(&lasting, 1 << 20, streams[0]));
    store<<<1, 1, 0, streams[0]>>>(lasting, 1000);
    for (size_t step = 1; step <= 100; ++step) {
      int* temporary;
      OK(cudaMallocAsync(&temporary, step << 20, streams[0]));
      store<<<1, 1, 0, streams[0]>>>(temporary, 1);
      accumulate<<<1, 1, 0, streams[0]>>>(temporary, sum);
      OK(cudaFreeAsync(temporary, streams[0]));
    }
    accumulate<<<1, 1, 0, streams[0]>>>(lasting, sum);
    OK(cudaFreeAsync(lasting, streams[0]));
  });
  for (int launch = 0; launch < 2; ++launch) OK(cudaGraphLaunch(executable, streams[0]));
  CHECK(to_host(sum, 1)[0] == 2200);
  uint64_t reserved = 0;
  OK(cudaDeviceGetGraphMemAttribute(0, cudaGraphMemAttrReservedMemHigh, &reserved));
  CHECK(reserved >= 100 << 20 && reserved <= 400 << 20);
}

void parallel_branches() {
  cudaEvent_t event;
  OK(cudaEventCreate(&event));
  void* temporaries[2];
  capture([&] {
    OK(cudaEventRecord(event, streams[0]));
    OK(cudaStreamWaitEvent(streams[1], event));
    for (int branch = 0; branch < 2; ++branch) {
      OK(cudaMallocAsync(&temporaries[branch], 4096, streams[branch]));
      OK(cudaFreeAsync(temporaries[branch], streams[branch]));
    }
    OK(cudaEventRecord(event, streams[1]));
    OK(cudaStreamWaitEvent(streams[0], event));
  });
  CHECK(temporaries[0] != temporaries[1]);
}

int main() {
  for (cudaStream_t& stream : streams) OK(cudaStreamCreate(&stream));
  launch_order();
  temporaries();
  parallel_branches();
  return finish();
}
