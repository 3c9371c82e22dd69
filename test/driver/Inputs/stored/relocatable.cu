// The source of the relocatable samples in this folder; see kernels.cu.
__device__ float fromNewCode(cudaTextureObject_t texture);

__device__ int storedCount = 5;

__device__ float fromStoredCode(cudaTextureObject_t texture) {
  return tex1Dfetch<float>(texture, 1) + __shfl_sync(~0U, sqrtf(threadIdx.x), 16);
}

__global__ void storedKernel(float* out, cudaTextureObject_t texture) { *out = fromNewCode(texture) + storedCount; }
