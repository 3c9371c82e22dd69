// The runtime is thread-safe: eight threads launch the same kernel with their own arguments and streams while
// allocating and freeing. It is also usable from a static constructor and the matching destructor.
#include "check.h"

#include <thread>

__global__ void affine(int* out, int n, int slope, int intercept) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) out[i] = slope * i + intercept;
}

struct Table {
  int* data = nullptr;
  Table() {
    OK(cudaMalloc(&data, 64 * sizeof(int)));
    const std::vector<int> sevens(64, 7);
    OK(cudaMemcpy(data, sevens.data(), 64 * sizeof(int), cudaMemcpyHostToDevice));
  }
  ~Table() {  // The runtime may already be unloading by now, but then it has to say so.
    const cudaError_t status = cudaFree(data);
    if (status == cudaSuccess || status == cudaErrorCudartUnloading) return;
    std::printf("FAIL: cudaFree at exit returned %d\n", status);
    std::fflush(stdout);
    std::_Exit(1);
  }
} table;

std::atomic<int> ready{0};

void worker(int id) {
  ++ready;
  while (ready < 8) std::this_thread::yield();  // All threads race for the kernel's first launch.
  cudaStream_t stream;
  OK(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking));
  for (int round = 0; round < 40; ++round) {
    const int n = 100 + 37 * id + round, parts = 4, threads = 32 << id % 3;
    int* out;
    OK(cudaMalloc(&out, parts * n * sizeof(int)));
    for (int part = 0; part < parts; ++part)
      affine<<<(n + threads - 1) / threads, threads, 0, stream>>>(out + part * n, n, id + 1, 1000 * round + part);
    OK(cudaGetLastError());
    std::vector<int> got(parts * n), want(parts * n);
    OK(cudaMemcpyAsync(got.data(), out, got.size() * sizeof(int), cudaMemcpyDeviceToHost, stream));
    OK(cudaStreamSynchronize(stream));
    for (int i = 0; i < parts * n; ++i) want[i] = (id + 1) * (i % n) + 1000 * round + i / n;
    CHECK(got == want);
    OK(cudaFree(out));
  }
  OK(cudaStreamDestroy(stream));
}

int main() {
  std::vector<std::thread> workers;
  workers.reserve(8);
  for (int id = 0; id < 8; ++id) workers.emplace_back(worker, id);
  for (auto& w : workers) w.join();
  CHECK(to_host(table.data, 64) == std::vector<int>(64, 7));
  return finish();
}
