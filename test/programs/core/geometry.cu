// The built-in index variables for 3D launches, 1024-thread blocks, odd block sizes and a grid.x far
// above 65535. Shapes beyond CUDA's limits are refused.
// oclgrind:
// also with: COCL_SPECIALIZE=always
#include "check.h"

// Each thread reports the id of its mirror thread in the block, which it learns through a barrier.
__global__ void identify(unsigned* out) {
  __shared__ unsigned ids[1024];
  const unsigned size = blockDim.x * blockDim.y * blockDim.z;
  const unsigned t = (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
  const unsigned b = (blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
  ids[t] = threadIdx.x | threadIdx.y << 10 | threadIdx.z << 20;
  __syncthreads();
  out[2 * (b * size + t)] = ids[size - 1 - t];
  out[2 * (b * size + t) + 1] = blockIdx.x | blockIdx.y << 8 | blockIdx.z << 16 | gridDim.z << 24;
}
__global__ void mark(unsigned char* out) { out[blockIdx.x] = (unsigned char)((gridDim.x - blockIdx.x) % 251); }

void check_shape(dim3 grid, dim3 block) {
  const unsigned size = block.x * block.y * block.z, total = size * grid.x * grid.y * grid.z;
  unsigned* out = device_array<unsigned>(2 * total + 1);
  identify<<<grid, block>>>(out);
  const auto got = to_host(out, 2 * total + 1);
  for (unsigned i = 0; i < total; ++i) {
    const unsigned m = size - 1 - i % size, b = i / size;
    CHECK(got[2 * i] == (m % block.x | m / block.x % block.y << 10 | m / block.x / block.y << 20));
    CHECK(got[2 * i + 1] == (b % grid.x | b / grid.x % grid.y << 8 | b / grid.x / grid.y << 16 | grid.z << 24));
  }
  CHECK(got.back() == 0xA5A5A5A5u);
}

int main() {
  check_shape({3, 4, 5}, {7, 3, 2});
  check_shape(2, 1024);
  check_shape({1, 2, 2}, {4, 4, 64});
  check_shape({2, 3}, {1, 33});

  const unsigned blocks = 300007;
  unsigned char* marks = device_array<unsigned char>(blocks);
  mark<<<blocks, 1>>>(marks);
  const auto got = to_host(marks, blocks);
  for (unsigned i = 0; i < blocks; ++i) CHECK(got[i] == (blocks - i) % 251);

  for (dim3 block : {dim3(1025), dim3(32, 33), dim3(1, 1, 65), dim3(0)}) {
    mark<<<1, block>>>(marks);
    CHECK(cudaGetLastError() != cudaSuccess);
  }
  OK(cudaDeviceSynchronize());
  return finish();
}
