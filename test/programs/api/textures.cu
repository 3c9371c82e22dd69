// Texture objects over linear, pitched and array memory: texel centres at +0.5, clamp, border and wrap
// addressing, normalised coordinates and reads, linear filtering, and surface writes addressed in bytes.
// oclgrind:
#include "check.h"

#include <algorithm>

constexpr int W = 16, H = 8, kProbes = 256;
float texel(int x, int y) { return (x * 5 + y * 11) % 17 / 16.0f; }
// Eighths of a texel, never on a texel's edge, and up to four texels outside the image.
__host__ __device__ float2 probe(int i) { return {i * 7 % 96 * 0.25f - 3.875f, i * 5 % 64 * 0.25f - 3.625f}; }

__global__ void fetch(cudaTextureObject_t t, float* out) { out[threadIdx.x] = tex1Dfetch<float>(t, 255 - threadIdx.x); }
__global__ void sample(cudaTextureObject_t t, float sx, float sy, float* out) {
  out[threadIdx.x] = tex2D<float>(t, probe(threadIdx.x).x * sx, probe(threadIdx.x).y * sy);
}
__global__ void sample_volume(cudaTextureObject_t t, float* out) {
  const int x = threadIdx.x % 8, y = threadIdx.x / 8 % 4, z = threadIdx.x / 32;
  out[threadIdx.x] = tex3D<float>(t, x + 0.5f, y + 0.5f, z + 0.5f);
}
__global__ void negate(cudaSurfaceObject_t s) {
  surf2Dwrite(-surf2Dread<float>(s, threadIdx.x * sizeof(float), threadIdx.y), s, threadIdx.x * sizeof(float),
              threadIdx.y);
}

cudaTextureObject_t make_texture(const cudaResourceDesc& resource, cudaTextureDesc description) {
  cudaTextureObject_t texture;
  OK(cudaCreateTextureObject(&texture, &resource, &description, nullptr));
  return texture;
}

void check_sampling(const cudaResourceDesc& resource, cudaTextureAddressMode mode, bool linear, float* out) {
  const bool wrap = mode == cudaAddressModeWrap;  // Wrapping needs normalised coordinates.
  cudaTextureDesc description = {};
  description.addressMode[0] = description.addressMode[1] = mode;
  description.filterMode = linear ? cudaFilterModeLinear : cudaFilterModePoint;
  description.normalizedCoords = wrap;
  const auto texture = make_texture(resource, description);
  sample<<<1, kProbes>>>(texture, wrap ? 1.0f / W : 1, wrap ? 1.0f / H : 1, out);
  const auto at = [&](int x, int y) {
    if (mode == cudaAddressModeBorder && (x < 0 || x >= W || y < 0 || y >= H)) return 0.0f;
    return wrap ? texel((x + W) % W, (y + H) % H) : texel(std::clamp(x, 0, W - 1), std::clamp(y, 0, H - 1));
  };
  const auto got = to_host(out, kProbes);
  for (int i = 0; i < kProbes; ++i) {
    const float fx = probe(i).x - (linear ? 0.5f : 0), fy = probe(i).y - (linear ? 0.5f : 0);
    const int x = std::floor(fx), y = std::floor(fy);
    const float a = linear ? fx - x : 0, b = linear ? fy - y : 0;
    const float want =
        (1 - b) * ((1 - a) * at(x, y) + a * at(x + 1, y)) + b * ((1 - a) * at(x, y + 1) + a * at(x + 1, y + 1));
    CHECK_NEAR(got[i], want, linear ? 1.0 / 256 : 0);
  }
  OK(cudaDestroyTextureObject(texture));
}

int main() {
  float* out = device_array<float>(kProbes);
  std::vector<unsigned char> bytes(256);
  for (int i = 0; i < 256; ++i) bytes[i] = i;
  cudaResourceDesc flat = {}, pitched = {}, array = {}, volume = {};
  cudaTextureDesc as_unit_floats = {};
  as_unit_floats.readMode = cudaReadModeNormalizedFloat;
  flat.resType = cudaResourceTypeLinear;
  flat.res.linear = {to_device(bytes), cudaCreateChannelDesc<unsigned char>(), 256};
  fetch<<<1, 256>>>(make_texture(flat, as_unit_floats), out);
  auto got = to_host(out, 256);
  for (int i = 0; i < 256; ++i) CHECK_NEAR(got[i], (255 - i) / 255.0, 1e-5);

  std::vector<float> image(W * H);
  for (int i = 0; i < W * H; ++i) image[i] = texel(i % W, i / W);
  const cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
  const size_t row = W * sizeof(float);
  auto& plane = pitched.res.pitch2D;
  pitched.resType = cudaResourceTypePitch2D, array.resType = volume.resType = cudaResourceTypeArray;
  plane = {nullptr, format, W, H, 0};
  OK(cudaMallocPitch(&plane.devPtr, &plane.pitchInBytes, row, H));
  OK(cudaMemcpy2D(plane.devPtr, plane.pitchInBytes, image.data(), row, row, H, cudaMemcpyHostToDevice));
  OK(cudaMallocArray(&array.res.array.array, &format, W, H, cudaArraySurfaceLoadStore));
  OK(cudaMemcpy2DToArray(array.res.array.array, 0, 0, image.data(), row, row, H, cudaMemcpyHostToDevice));
  for (bool linear : {false, true}) {
    check_sampling(pitched, cudaAddressModeClamp, linear, out);
    for (auto mode : {cudaAddressModeClamp, cudaAddressModeBorder, cudaAddressModeWrap})
      check_sampling(array, mode, linear, out);
  }

  cudaMemcpy3DParms copy = {};
  copy.extent = make_cudaExtent(8, 4, 4), copy.kind = cudaMemcpyHostToDevice;  // In elements, for an array.
  OK(cudaMalloc3DArray(&volume.res.array.array, &format, copy.extent));
  copy.srcPtr = make_cudaPitchedPtr(image.data(), 8 * sizeof(float), 8, 4), copy.dstArray = volume.res.array.array;
  OK(cudaMemcpy3D(&copy));
  sample_volume<<<1, W * H>>>(make_texture(volume, {}), out);
  CHECK(to_host(out, W * H) == image);

  cudaSurfaceObject_t surface;
  OK(cudaCreateSurfaceObject(&surface, &array));
  negate<<<1, dim3(W, H)>>>(surface);
  OK(cudaMemcpy2DFromArray(got.data(), row, array.res.array.array, 0, 0, row, H, cudaMemcpyDeviceToHost));
  for (int i = 0; i < W * H; ++i) CHECK(got[i] == -image[i]);
  return finish();
}
