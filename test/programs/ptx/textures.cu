// The texture and surface instructions. It also builds with nvcc, so that an NVIDIA GPU can confirm the values.
// flags: -lcuda
#include <algorithm>
#include <cstring>

#include "ptx/loaded.h"

namespace {

// The PTX leaves its results in a, b, c and d, of which it may leave out the last ones. A number that is written with a
// point is a float.
struct Word {
  Word(int value) : bits(value) {}
  Word(double value) {
    const auto single = static_cast<float>(value);
    std::memcpy(&bits, &single, sizeof bits);
  }
  int bits;
};

struct Case {
  const char* text;
  std::vector<Word> expected;
};

// A texel holds x + 10 y + 100 z, where z may be a layer, a face or a level. Channel c adds 1000 c.
const std::vector<Case> kFetches = {
    {"tex.1d.v4.s32.s32 {a, b, c, d}, [line, {3}];", {3}},
    {"tex.1d.v4.s32.s32 {a, b, c, d}, [line, {4}];", {0}},
    {"tex.2d.v4.f32.f32 {a, b, c, d}, [plane, {2.5, 1.5}];", {12., 1012., 2012., 3012.}},
    {"tex.2d.v4.f32.f32 {a, b, c, d}, [plane, {9.0, 0.5}];", {3., 1003.}},
    {"tex.2d.v4.f32.f32 {a, b, c, d}, [smooth, {1.0, 1.0}];", {5.5}},
    {"tex.2d.v4.f32.s32 {a, b, c, d}, [plane, {1, 2}];", {21., 1021.}},
    {"tex.2d.v4.f32.f32 {b, a, c, d}|p, [plane, {0.5, 0.5}]; selp.u32 b, 7, 8, p;", {1000., 7}},
    {"tex.2d.v2.f16x2.f32 {a, b}, [plane, {1.5, 0.5}];", {0x63D23C00}},
    {"tex.2d.v4.f32.f32 {a, b, c, d}, [plane, {2.5, 1.5}], {-2, 1};", {20.}},
    {"tex.2d.v4.f32.f32 {a, b, c, d}, [wrapped, {0.875, 0.125}], {2, -1};", {31.}},
    {"tex.3d.v4.s32.f32 {a, b, c, d}, [volume, {1.5, 2.5, 1.5, 0.0}];", {121}},
    {"mov.b32 a, 1; mov.f32 b, 3.5; mov.f32 c, 0.5; tex.a2d.v4.s32.f32 {a, b, c, d}, [layers, {a, b, c, c}];", {103}},
    {"tex.cube.v4.s32.f32 {a, b, c, d}, [cube, {0.25, -0.75, 1.0, 0.0}];", {432}},
    {"tex.level.2d.v4.s32.f32 {a, b, c, d}, [mipmap, {0.75, 0.25}], 1.0;", {101}},
    {"tex.grad.2d.v4.s32.f32 {a, b, c, d}, [mipmap, {0.5, 0.5}], {1.0, 0.0}, {0.0, 0.25};", {200}},
    {"tld4.g.2d.v4.f32.f32 {a, b, c, d}, [plane, {1.0, 1.0}];", {1010., 1011., 1001., 1000.}},
    {"tld4.r.2d.v4.f32.f32 {a, b, c, d}, [plane, {1.0, 1.0}], {1, 2};", {31., 32., 22., 21.}},
};

const std::vector<Case> kSurfaceAccesses = {
    {"suld.b.3d.v2.b32.trap {a, b}, [surface, {8, 1, 1, 0}];", {112, 113}},
    {"suld.b.3d.b32.clamp {a}, [surface, {64, -1, 0, 0}];", {3}},
    {"suld.b.3d.b32.zero {a}, [surface, {4, 4, 0, 0}];", {0}},
    {"suld.b.3d.b8.trap {h}, [surface, {4, 2, 1, 0}]; cvt.u32.u16 a, h;", {121}},
    {"suld.b.a2d.b32.trap {a}, [layered, {1, 4, 3, 0}];", {131}},
};

const std::vector<Case> kSurfaceWrites = {
    {"mov.b32 a, 50; sust.b.2d.b32.trap [target, {4, 1}], {a}; sust.b.2d.b32.zero [target, {16, 1}], {a};"
     "sured.b.add.2d.u32.trap [target, {8, 1}], a; sured.b.max.2d.s32.trap [target, {12, 1}], a;"
     "suq.height.b32 a, [target];",
     {4}},
};

// NVIDIA's driver for CUDA 13 cannot load these.
const std::vector<Case> kReferencesAndLevels = {
    {"txq.width.b32 a, [volume]; txq.depth.b32 b, [volume]; txq.num_mipmap_levels.b32 c, [mipmap];"
     "mov.b32 d, 1; txq.level.height.b32 d, [mipmap], d;",
     {4, 2, 3, 2}},
    {"tex.2d.v4.f32.f32 {a, b, c, d}, [reference, {1.5, 2.5}];", {21.}},
    {"mov.u64 handle, reference; txq.width.b32 a, [handle];", {4}},
    {"suld.b.2d.b32.trap {a}, [surface_reference, {4, 1}];", {50}},
};

const char* const kHandles[] = {"line", "plane",  "smooth",  "wrapped", "volume", "layers",
                                "cube", "mipmap", "surface", "layered", "target"};

std::string kernelFor(const std::string& name, const std::vector<Case>& cases) {
  std::string text = ".visible .entry " + name + R"((.param .u64 out, .param .u64 handles) {
    .reg .b32 a, b, c, d; .reg .b16 h; .reg .pred p; .reg .b64 to, from, handle;
    ld.param.u64 to, [out]; ld.param.u64 from, [handles];)";
  for (const char* handle : kHandles)
    text += std::string(".reg .b64 ") + handle + "; ld.global.u64 " + handle + ", [from]; add.u64 from, from, 8;\n";
  for (const Case& one : cases) {
    text += one.text;
    for (size_t i = 0; i < one.expected.size(); ++i)
      text += std::string("st.global.b32 [to], ") + "abcd"[i] + "; add.u64 to, to, 4;\n";
  }
  return text + "}\n";
}

void checkCases(CUmodule module, const char* name, const std::vector<Case>& cases, const CUtexObject* handles) {
  const std::vector<int> found = results(module, name, 1, 4 * cases.size(), handles);
  const int* next = found.data();
  for (const Case& one : cases) {
    for (const Word& word : one.expected) {
      if (*next != word.bits) std::printf("0x%X and not 0x%X: %s\n", *next, word.bits, one.text);
      CHECK(*next++ == word.bits);
    }
  }
}

template <class T>
void fill(cudaArray_t array, size_t side, size_t slices, int channels, int first = 0) {
  std::vector<T> texels;
  for (size_t index = 0; index < side * side * slices; ++index) {
    const size_t x = index % side, y = index / side % side, z = first + index / side / side;
    for (int channel = 0; channel < channels; ++channel) texels.push_back(x + 10 * y + 100 * z + 1000 * channel);
  }
  cudaMemcpy3DParms copy{};
  copy.srcPtr = make_cudaPitchedPtr(texels.data(), side * channels * sizeof(T), side, side);
  copy.dstArray = array;
  copy.extent = make_cudaExtent(side, side, slices);
  copy.kind = cudaMemcpyHostToDevice;
  OK(cudaMemcpy3D(&copy));
}

// Each slice has 4 x 4 texels.
template <class Texel, class Channel = Texel>
cudaResourceDesc makeArray(size_t depth, unsigned flags) {
  cudaResourceDesc resource{};
  const cudaChannelFormatDesc format = cudaCreateChannelDesc<Texel>();
  OK(cudaMalloc3DArray(&resource.res.array.array, &format, make_cudaExtent(4, 4, depth), flags));
  fill<Channel>(resource.res.array.array, 4, std::max<size_t>(depth, 1), format.w != 0 ? 4 : 1);
  return resource;
}

cudaResourceDesc makeMipmap() {
  cudaResourceDesc resource{};
  resource.resType = cudaResourceTypeMipmappedArray;
  const cudaChannelFormatDesc format = cudaCreateChannelDesc<int>();
  OK(cudaMallocMipmappedArray(&resource.res.mipmap.mipmap, &format, make_cudaExtent(4, 4, 0), 3));
  for (int level = 0; level < 3; ++level) {
    cudaArray_t array = nullptr;
    OK(cudaGetMipmappedArrayLevel(&array, resource.res.mipmap.mipmap, level));
    fill<int>(array, 4 >> level, 1, 1, level);
  }
  return resource;
}

cudaResourceDesc makeLine() {
  cudaResourceDesc resource{};
  resource.resType = cudaResourceTypeLinear;
  resource.res.linear = {to_device(std::vector<int>{0, 1, 2, 3}), cudaCreateChannelDesc<int>(), 4 * sizeof(int)};
  return resource;
}

CUtexObject textureOf(const cudaResourceDesc& resource, cudaTextureAddressMode mode = cudaAddressModeClamp,
                      cudaTextureFilterMode filter = cudaFilterModePoint) {
  cudaTextureDesc sampling{};
  for (cudaTextureAddressMode& axis : sampling.addressMode) axis = mode;
  sampling.filterMode = filter;
  sampling.normalizedCoords = mode == cudaAddressModeWrap;
  sampling.maxMipmapLevelClamp = 2;
  cudaTextureObject_t texture = 0;
  OK(cudaCreateTextureObject(&texture, &resource, &sampling, nullptr));
  return texture;
}

CUtexObject surfaceOf(const cudaResourceDesc& resource) {
  cudaSurfaceObject_t surface = 0;
  OK(cudaCreateSurfaceObject(&surface, &resource));
  return surface;
}

CUarray arrayOf(const cudaResourceDesc& resource) { return reinterpret_cast<CUarray>(resource.res.array.array); }

}  // namespace

int main() {
  const CUmodule module =
      load(kernelFor("fetch", kFetches) + kernelFor("access", kSurfaceAccesses) + kernelFor("write", kSurfaceWrites));
  const cudaResourceDesc plane = makeArray<float4, float>(0, cudaArrayTextureGather),
                         volume = makeArray<int>(2, cudaArraySurfaceLoadStore),
                         layers = makeArray<int>(2, cudaArrayLayered | cudaArraySurfaceLoadStore),
                         target = makeArray<int>(0, cudaArraySurfaceLoadStore);
  const CUtexObject* handles = to_device(std::vector<CUtexObject>{
      textureOf(makeLine()), textureOf(plane), textureOf(plane, cudaAddressModeClamp, cudaFilterModeLinear),
      textureOf(plane, cudaAddressModeWrap), textureOf(volume), textureOf(layers),
      textureOf(makeArray<int>(6, cudaArrayCubemap), cudaAddressModeWrap), textureOf(makeMipmap(), cudaAddressModeWrap),
      surfaceOf(volume), surfaceOf(layers), surfaceOf(target)});
  checkCases(module, "fetch", kFetches, handles);
  checkCases(module, "access", kSurfaceAccesses, handles);
  checkCases(module, "write", kSurfaceWrites, handles);
  std::vector<int> rows(8);
  OK(cudaMemcpy2DFromArray(rows.data(), 16, target.res.array.array, 0, 1, 16, 2, cudaMemcpyDeviceToHost));
  CHECK(rows == (std::vector<int>{10, 50, 62, 50, 20, 21, 22, 23}));

  CUmodule old =
      load(".global .texref reference; .global .surfref surface_reference;\n" + kernelFor("old", kReferencesAndLevels));
  CUtexref textureReference = nullptr;
  OK(cuModuleGetTexRef(&textureReference, old, "reference"));
  OK(cuTexRefSetArray(textureReference, arrayOf(plane), CU_TRSA_OVERRIDE_FORMAT));
  CUsurfref surfaceReference = nullptr;
  OK(cuModuleGetSurfRef(&surfaceReference, old, "surface_reference"));
  OK(cuSurfRefSetArray(surfaceReference, arrayOf(target), 0));
  checkCases(old, "old", kReferencesAndLevels, handles);
  return finish();
}
