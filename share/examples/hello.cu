// cocl hello.cu -o hello && ./hello
#include <cstdio>

__global__ void sumOfSquares(int count, int* sum) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x + 1;
  if (i <= count) atomicAdd(sum, i * i);
}

int main() {
  constexpr int kCount = 1000;
  cudaDeviceProp device = {};
  int* deviceSum = nullptr;
  int sum = 0;
  cudaGetDeviceProperties(&device, 0);
  cudaMalloc(&deviceSum, sizeof sum);
  cudaMemset(deviceSum, 0, sizeof sum);
  sumOfSquares<<<8, 128>>>(kCount, deviceSum);
  cudaMemcpy(&sum, deviceSum, sizeof sum, cudaMemcpyDeviceToHost);
  cudaFree(deviceSum);
  if (const cudaError_t error = cudaGetLastError()) {
    std::fprintf(stderr, "%s\n", cudaGetErrorString(error));
    return 1;
  }
  std::printf("%s says that the squares of 1 to %d add up to %d\n", device.name, kCount, sum);
  return sum == kCount * (kCount + 1) / 2 * (2 * kCount + 1) / 3 ? 0 : 1;
}
