// The texture and surface references of CUDA before 12, with a setting that is changed after the binding.
// oclgrind:
#include "check.h"

#ifdef __clang_analyzer__  // clang-tidy does not qualify these two names as cocl does
using __cocl::surface;
using __cocl::texture;
#endif

texture<int> numbers;
texture<uchar2, cudaTextureType2D, cudaReadModeNormalizedFloat> picture;
surface<void, cudaSurfaceType2D> canvas;

__global__ void look(float* out) {
  out[0] = tex1Dfetch(numbers, 2);
  out[1] = tex2D(picture, 1.0f, 0.5f).y;
  out[2] = surf2Dread<uchar2>(canvas, 2, 0).x;
}

int main() {
  const int* values = to_device(std::vector<int>{5, 6, -7, 8});
  const uchar2 texels[2] = {{1, 0}, {2, 255}};
  cudaArray_t array;
  OK(cudaMallocArray(&array, &picture.channelDesc, 2, 1, cudaArraySurfaceLoadStore));
  OK(cudaMemcpyToArray(array, 0, 0, texels, sizeof texels, cudaMemcpyHostToDevice));
  OK(cudaBindTexture(nullptr, numbers, values));
  OK(cudaBindTextureToArray(picture, array));
  OK(cudaBindSurfaceToArray(canvas, array));

  float* out = device_array<float>(6);
  look<<<1, 1>>>(out);
  picture.filterMode = cudaFilterModeLinear;
  OK(cudaBindTexture(nullptr, numbers, values + 1, 3 * sizeof(int)));
  look<<<1, 1>>>(out + 3);
  CHECK((to_host(out, 6) == std::vector<float>{-7, 1, 2, 8, 0.5f, 2}));

  cudaGraph_t graph;
  cudaGraphExec_t executable;
  OK(cudaStreamBeginCapture(cudaStreamPerThread, cudaStreamCaptureModeGlobal));
  look<<<1, 1, 0, cudaStreamPerThread>>>(out);
  OK(cudaStreamEndCapture(cudaStreamPerThread, &graph));
  OK(cudaGraphInstantiate(&executable, graph));
  picture.filterMode = cudaFilterModePoint;
  OK(cudaGraphLaunch(executable, nullptr));
  CHECK((to_host(out, 3) == std::vector<float>{8, 1, 2}));
  OK(cudaUnbindTexture(numbers));
  return finish();
}
