// With a per-thread default stream, launches without a stream can be captured. A static constructor launches too.
// flags: --default-stream per-thread
#include "check.h"

__device__ int total = 10;
__global__ void accumulate(int* value) { *value = total += *value; }

int* const early = [] {
  int* value = to_device(std::vector<int>{1});
  accumulate<<<1, 1>>>(value);
  return value;
}();

int main() {
  CHECK(to_host(early, 1)[0] == 11);
  cudaGraph_t graph;
  cudaGraphExec_t executable;
  OK(cudaStreamBeginCapture(nullptr, cudaStreamCaptureModeGlobal));
  accumulate<<<1, 1>>>(early);
  OK(cudaStreamEndCapture(cudaStreamPerThread, &graph));
  CHECK(to_host(early, 1)[0] == 11);
  OK(cudaGraphInstantiate(&executable, graph, 0));
  OK(cudaGraphLaunch(executable, nullptr));
  CHECK(to_host(early, 1)[0] == 22);
  return finish();
}
