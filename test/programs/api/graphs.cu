// Graphs: capture records a fork and join without running it, arguments are frozen when a node is made,
// explicit dependencies decide the order, and an instantiated graph can be relaunched and updated.
// oclgrind:
// also with: COCL_SPECIALIZE=always
#include "check.h"

constexpr int n = 128;

__global__ void multiply_add(int* data, int factor, int addend) {
  data[threadIdx.x] = data[threadIdx.x] * factor + addend;
}
__global__ void accumulate(int* total, const int* a, const int* b) {
  total[threadIdx.x] += a[threadIdx.x] - b[threadIdx.x];
}

bool all_equal(const int* device, int value) { return to_host(device, n) == std::vector<int>(n, value); }

void captured(cudaStream_t stream) {
  const std::vector<int> ones(n, 1);
  int *a = to_device(ones), *b = to_device(ones), *total = to_device(ones);
  cudaStream_t side;
  cudaEvent_t fork, join;
  OK(cudaStreamCreate(&side));
  OK(cudaEventCreate(&fork));
  OK(cudaEventCreate(&join));

  cudaGraph_t graph;
  cudaStreamCaptureStatus status;
  OK(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
  multiply_add<<<1, n, 0, stream>>>(a, 2, 1);
  OK(cudaEventRecord(fork, stream));
  OK(cudaStreamWaitEvent(side, fork, 0));
  OK(cudaStreamIsCapturing(side, &status));
  CHECK(status == cudaStreamCaptureStatusActive);
  OK(cudaMemcpyAsync(b, a, n * sizeof(int), cudaMemcpyDeviceToDevice, side));
  multiply_add<<<1, n, 0, side>>>(b, -3, 0);
  OK(cudaEventRecord(join, side));
  OK(cudaStreamWaitEvent(stream, join, 0));
  accumulate<<<1, n, 0, stream>>>(total, a, b);
  OK(cudaStreamEndCapture(stream, &graph));
  size_t nodes = 0;
  OK(cudaGraphGetNodes(graph, nullptr, &nodes));
  CHECK(nodes == 4);
  CHECK(all_equal(a, 1) && all_equal(total, 1));

  cudaGraphExec_t executable;
  OK(cudaGraphInstantiate(&executable, graph, 0));
  OK(cudaGraphDestroy(graph));
  for (int i = 0; i < 3; ++i) OK(cudaGraphLaunch(executable, stream));
  OK(cudaStreamSynchronize(stream));
  CHECK(all_equal(a, 15) && all_equal(total, 1 + 4 * (3 + 7 + 15)));
  OK(cudaGraphExecDestroy(executable));
}

void built_by_hand(cudaStream_t stream) {
  int *data = device_array<int>(n), *result, factor = 3, addend = 4;
  OK(cudaMallocHost(&result, n * sizeof(int)));
  cudaGraph_t graph;
  cudaGraphNode_t fill, first, second, copy;
  OK(cudaGraphCreate(&graph, 0));
  cudaMemsetParams fill_with = {};
  fill_with.dst = data, fill_with.value = 1000, fill_with.elementSize = 4, fill_with.width = n, fill_with.height = 1;
  OK(cudaGraphAddMemsetNode(&fill, graph, nullptr, 0, &fill_with));
  void* arguments[] = {&data, &factor, &addend};
  cudaKernelNodeParams launch = {};
  launch.func = reinterpret_cast<void*>(multiply_add), launch.kernelParams = arguments;
  launch.gridDim = dim3(1), launch.blockDim = dim3(n);
  OK(cudaGraphAddKernelNode(&first, graph, &fill, 1, &launch));
  factor = 2, addend = 1;
  OK(cudaGraphAddKernelNode(&second, graph, &first, 1, &launch));
  OK(cudaGraphAddMemcpyNode1D(&copy, graph, &second, 1, result, data, n * sizeof(int), cudaMemcpyDeviceToHost));

  cudaGraphExec_t executable;
  OK(cudaGraphInstantiate(&executable, graph, 0));
  factor = 10, addend = 7;
  OK(cudaGraphLaunch(executable, stream));
  OK(cudaStreamSynchronize(stream));
  for (int i = 0; i < n; ++i) CHECK(result[i] == (1000 * 3 + 4) * 2 + 1);

  launch.blockDim = dim3(n / 2);
  OK(cudaGraphExecKernelNodeSetParams(executable, second, &launch));
  OK(cudaGraphLaunch(executable, stream));
  OK(cudaStreamSynchronize(stream));
  for (int i = 0; i < n; ++i) CHECK(result[i] == (i < n / 2 ? 3004 * 10 + 7 : 3004));
}

int main() {
  cudaStream_t stream;
  OK(cudaStreamCreate(&stream));
  captured(stream);
  built_by_hand(stream);
  return finish();
}
