// Layered arrays, cubemaps, mipmaps, mirroring, border colours, narrow formats, gathers and surface boundaries.
#include "check.h"

constexpr int kOutputs = 32;

// The names of the old references are free for programs to use.
struct texture {
  int surface;
} surface;

struct Objects {
  cudaTextureObject_t layered, cube, mip, cubeMip, mirror, border, shorts, halves, plane;
  cudaSurfaceObject_t surface;
};

__global__ void sample(Objects o, float* out) {
  // Each level adds 100. The longer gradient counts, and a cube's faces are two units wide.
  bool resident = false;
  *out++ = tex2DGrad<float>(o.mip, 0.5f, 0.5f, {0.1f, 0}, {0, 0.5f}, &resident);
  *out++ = resident;
  *out++ = tex2DGrad<float>(o.mip, 0.5f, 0.5f, {0, 0}, {0, 0});
  *out++ = texCubemapLod<float>(o.cubeMip, 0, 0, -1, 1.25f);
  *out++ = texCubemapGrad<float>(o.cubeMip, 0, 2, 0, {2, 0, 0}, {0, 9, 0});
  *out++ = texCubemapLayeredGrad<float>(o.cubeMip, 1, 0, 0, 0, {0, 0, 2}, {});

  *out++ = tex2DLayered<float>(o.layered, 1.5f, 0.5f, 2);
  *out++ = tex2DLayered<float>(o.layered, 0.5f, 1.5f, 9);
  for (int face = 0; face < 6; ++face) {
    const float major = face % 2 ? -1 : 1;
    *out++ = texCubemap<float>(o.cube, face / 2 == 0 ? major : 0.5f, face / 2 == 1 ? major : 0.5f,
                               face / 2 == 2 ? major : 0.5f);
  }
  *out++ = tex2DLod<float>(o.mip, 0.5f, 0.5f, 1);
  *out++ = tex2DLod<float>(o.mip, 0.5f, 0.5f, 0.25f);
  *out++ = tex1D<float>(o.mirror, 1.125f);
  *out++ = tex1D<float>(o.mirror, -0.375f);
  *out++ = tex1D<float>(o.border, -3);
  *out++ = tex1D<float>(o.border, 4);
  const float2 pair = tex1Dfetch<float2>(o.shorts, 1);
  *out++ = pair.x;
  *out++ = pair.y;
  *out++ = tex1Dfetch<float2>(o.shorts, 2).x;
  *out++ = tex1Dfetch<float>(o.halves, 0);
  *out++ = tex1Dfetch<float>(o.halves, 1) * (1 << 24);
  const float4 four = tex2Dgather<float4>(o.plane, 1, 1);
  *out++ = four.x;
  *out++ = four.y;
  *out++ = four.z;
  *out++ = four.w;
  surf2Dwrite(9.0f, o.surface, 64, 0, cudaBoundaryModeZero);
  *out++ = surf2Dread<float>(o.surface, 64, 0, cudaBoundaryModeZero);
  *out++ = surf2Dread<float>(o.surface, 64, 5, cudaBoundaryModeClamp);
  *out++ = surf2Dread<float>(o.surface, 4, 0);
}

void fill(cudaArray_t array, cudaExtent extent, float first, float step) {
  const cudaExtent whole =
      make_cudaExtent(extent.width, extent.height ? extent.height : 1, extent.depth ? extent.depth : 1);
  std::vector<float> texels(whole.width * whole.height * whole.depth);
  for (size_t i = 0; i < texels.size(); ++i) texels[i] = first + i * step;
  cudaMemcpy3DParms copy = {};
  copy.srcPtr = make_cudaPitchedPtr(texels.data(), whole.width * sizeof(float), whole.width, whole.height);
  copy.dstArray = array, copy.extent = whole, copy.kind = cudaMemcpyHostToDevice;
  OK(cudaMemcpy3D(&copy));
}

// Texel number i holds i.
cudaResourceDesc counting(cudaExtent extent, unsigned flags) {
  const cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
  cudaResourceDesc resource = {};
  OK(cudaMalloc3DArray(&resource.res.array.array, &format, extent, flags));
  fill(resource.res.array.array, extent, 0, 1);
  return resource;
}

cudaResourceDesc linear(const std::vector<short>& values, cudaChannelFormatDesc format) {
  cudaResourceDesc resource = {};
  resource.resType = cudaResourceTypeLinear;
  resource.res.linear = {to_device(values), format, values.size() * sizeof(short)};
  return resource;
}

cudaTextureObject_t create(const cudaResourceDesc& resource, cudaTextureDesc sampling = {}) {
  cudaTextureObject_t object;
  OK(cudaCreateTextureObject(&object, &resource, &sampling, nullptr));
  return object;
}

cudaTextureObject_t mipmap(size_t faces) {
  const cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
  cudaResourceDesc resource = {};
  resource.resType = cudaResourceTypeMipmappedArray;
  OK(cudaMallocMipmappedArray(&resource.res.mipmap.mipmap, &format, make_cudaExtent(4, 4, faces), 3,
                              faces ? cudaArrayCubemap : 0));
  for (unsigned level = 0; level < 3; ++level) {
    cudaArray_t array;
    OK(cudaGetMipmappedArrayLevel(&array, resource.res.mipmap.mipmap, level));
    fill(array, make_cudaExtent(4 >> level, 4 >> level, faces), 100 * level, 0);
  }
  cudaTextureDesc sampling = {};
  sampling.normalizedCoords = 1, sampling.maxMipmapLevelClamp = 2;
  sampling.filterMode = sampling.mipmapFilterMode = cudaFilterModeLinear;
  return create(resource, sampling);
}

int main() {
  cudaTextureDesc unit = {}, mirror = {}, border = {}, normalized = {};
  unit.readMode = cudaReadModeNormalizedFloat;
  normalized.normalizedCoords = mirror.normalizedCoords = 1;
  mirror.addressMode[0] = cudaAddressModeMirror;
  border.addressMode[0] = cudaAddressModeBorder, border.borderColor[0] = 7, border.filterMode = cudaFilterModeLinear;
  const cudaResourceDesc row = counting(make_cudaExtent(4, 0, 0), 0);
  const cudaResourceDesc square = counting(make_cudaExtent(2, 2, 0), cudaArraySurfaceLoadStore);
  Objects objects = {create(counting(make_cudaExtent(2, 2, 3), cudaArrayLayered)),
                     create(counting(make_cudaExtent(2, 2, 6), cudaArrayCubemap), normalized),
                     mipmap(0),
                     mipmap(6),
                     create(row, mirror),
                     create(row, border),
                     create(linear({0, 0, 32767, -32768}, cudaCreateChannelDesc<short2>()), unit),
                     create(linear({short(0xC100), 3}, cudaCreateChannelDescHalf())),
                     create(counting(make_cudaExtent(2, 2, 0), cudaArrayTextureGather)),
                     0};
  OK(cudaCreateSurfaceObject(&objects.surface, &square));

  float* out = device_array<float>(kOutputs);
  sample<<<1, 1>>>(objects, out);
  const std::vector<float> want{100, 1, 0, 125, 100, 200, 9, 10,    0, 5, 11, 13, 17, 20, 100, 25,
                                3,   1, 7, 5,   1,   -1,  0, -2.5f, 3, 2, 3,  1,  0,  0,  3,   1};
  const std::vector<float> got = to_host(out, kOutputs);
  for (int i = 0; i < kOutputs; ++i) {
    if (got[i] != want[i]) std::printf("output %d is %g, not %g\n", i, got[i], want[i]);
  }
  CHECK(got == want);
  return finish();
}
