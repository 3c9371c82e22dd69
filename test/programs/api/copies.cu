// Copies and memsets touch exactly the bytes they name: interior pointers, pitched 2D and 3D regions,
// inferred direction, zero sizes, and a pageable source that is reused as soon as the call returns.
// oclgrind:
#include "check.h"

#include <algorithm>
#include <cstring>

using Bytes = std::vector<unsigned char>;

Bytes pattern(size_t count) {
  Bytes v(count);
  for (size_t i = 0; i < count; ++i) v[i] = i * 7 % 251;
  return v;
}

void linear() {
  Bytes want = pattern(1000), got(1000);
  unsigned char* d = to_device(want);
  OK(cudaMemset(d + 3, 0x1234, 101));  // Only the low byte of the value counts.
  std::memset(&want[3], 0x34, 101);
  OK(cudaMemcpy(d + 601, d + 90, 77, cudaMemcpyDefault));
  std::memcpy(&want[601], &want[90], 77);
  OK(cudaMemcpy(d + 995, "tail", 5, cudaMemcpyDefault));
  std::memcpy(&want[995], "tail", 5);
  OK(cudaMemcpy(d, got.data(), 0, cudaMemcpyHostToDevice));
  OK(cudaMemset(d + 500, 0, 0));
  OK(cudaMemcpy(got.data(), d, 1000, cudaMemcpyDefault));
  CHECK(got == want);

  cudaPointerAttributes where;
  OK(cudaPointerGetAttributes(&where, d + 999));
  CHECK(where.type == cudaMemoryTypeDevice && where.device == 0 && where.devicePointer == d + 999);
  OK(cudaPointerGetAttributes(&where, got.data()));
  CHECK(where.type == cudaMemoryTypeUnregistered);
  CHECK(reinterpret_cast<size_t>(d) % 256 == 0);
  OK(cudaFree(d));
  OK(cudaMalloc(&d, 0));
  OK(cudaFree(d));
  OK(cudaFree(nullptr));
}

void pitched() {
  const size_t width = 37, height = 11, host_pitch = 41;
  Bytes want = pattern(host_pitch * height), got = want;
  unsigned char* d;
  size_t pitch;
  OK(cudaMallocPitch(&d, &pitch, width, height));
  CHECK(pitch >= width);
  OK(cudaMemcpy2D(d, pitch, want.data(), host_pitch, width, height, cudaMemcpyHostToDevice));
  OK(cudaMemset2D(d + 2 * pitch + 5, pitch, 0xFF, 9, 4));
  for (int y = 2; y < 6; ++y) std::memset(&want[y * host_pitch + 5], 0xFF, 9);
  for (size_t y = 0; y < height; ++y) std::memset(&got[y * host_pitch], 0, width);
  OK(cudaMemcpy2D(got.data(), host_pitch, d, pitch, width, height, cudaMemcpyDeviceToHost));
  CHECK(got == want);
}

void volume() {
  const size_t w = 13, h = 7, depth = 5;
  Bytes source = pattern(w * h * depth), got(source.size());
  cudaPitchedPtr d;
  OK(cudaMalloc3D(&d, make_cudaExtent(w, h, depth)));
  OK(cudaMemset3D(d, 0xFE, make_cudaExtent(w, h, depth)));
  cudaMemcpy3DParms up = {}, down = {};
  up.srcPtr = make_cudaPitchedPtr(source.data(), w, w, h), up.srcPos = make_cudaPos(1, 2, 0);
  up.dstPtr = d, up.dstPos = make_cudaPos(4, 1, 2);
  up.extent = make_cudaExtent(6, 4, 3), up.kind = cudaMemcpyHostToDevice;
  OK(cudaMemcpy3D(&up));
  down.srcPtr = d, down.dstPtr = make_cudaPitchedPtr(got.data(), w, w, h);
  down.extent = make_cudaExtent(w, h, depth), down.kind = cudaMemcpyDeviceToHost;
  OK(cudaMemcpy3D(&down));
  for (size_t i = 0; i < got.size(); ++i) {
    const size_t x = i % w, y = i / w % h, z = i / (w * h);
    const bool inside = x >= 4 && x < 10 && y >= 1 && y < 5 && z >= 2;
    CHECK(got[i] == (inside ? source[((z - 2) * h + y + 1) * w + x - 3] : 0xFE));
  }
}

void pageable_source() {
  const int chunk = 16384, chunks = 32;
  cudaStream_t stream;
  OK(cudaStreamCreate(&stream));
  int* d = device_array<int>(chunk * chunks);
  std::vector<int> staging(chunk);
  for (int c = 0; c < chunks; ++c) {
    std::fill(staging.begin(), staging.end(), c);
    OK(cudaMemcpyAsync(d + c * chunk, staging.data(), chunk * sizeof(int), cudaMemcpyHostToDevice, stream));
  }
  std::fill(staging.begin(), staging.end(), -1);
  OK(cudaStreamSynchronize(stream));
  const auto got = to_host(d, chunk * chunks);
  for (int i = 0; i < chunk * chunks; i += 97) CHECK(got[i] == i / chunk);
}

int main() {
  linear();
  pitched();
  volume();
  pageable_source();
  return finish();
}
