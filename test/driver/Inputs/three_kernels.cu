// Launches one kernel, runs its argument as a command, and launches two more. The last one synchronises.
#include <cstdio>
#include <cstdlib>

__global__ void first(int* out) { out[threadIdx.x] = 1; }

__global__ void second(int* out) { out[threadIdx.x] += 2; }

__global__ void __launch_bounds__(32) third(int* out) {
  __shared__ int values[32];
  values[threadIdx.x] = out[threadIdx.x] + threadIdx.x;
  __syncthreads();
  out[threadIdx.x] = values[31 - threadIdx.x];
}

// Whoever builds this must not run it.
__global__ void never() { printf("never ran\n"); }

int main(int, char** argv) {
  int* out = nullptr;
  cudaMallocManaged(&out, 64 * sizeof *out);
  first<<<1, 64>>>(out);
  cudaDeviceSynchronize();
  if (system(argv[1]) != 0) return 1;  // NOLINT(bugprone-command-processor): the test's own command
  second<<<1, 64>>>(out);
  third<<<1, 32>>>(out);
  const cudaError_t status = cudaDeviceSynchronize();
  fprintf(stderr, "%s %d\n", cudaGetErrorName(status), *out);
}
