// Textures, sampled in software by the rules of CUDA's programming guide. Each function is inlined into the kernel, so
// that fetches share their reads of the texture's description.
#include <cuda_runtime_api.h>

#include "cocl/math_declarations.h"
#include "cocl/texture_sampling.h"
#include "translator/library/math/soft_fma.h"

// No error bound depends on the products here being rounded.
#pragma clang fp contract(fast)

namespace __cocl {
namespace {

COCL_SAMPLER unsigned asWord(float value) { return __builtin_bit_cast(unsigned, value); }

COCL_SAMPLER unsigned halfAsWord(unsigned half) {
  const unsigned sign = (half & 0x8000) << 16;
  const unsigned magnitude = half & 0x7fff;
  if (magnitude < 0x400) return sign | asWord(magnitude * 5.9604644775390625e-8f);
  return sign | ((magnitude << 13) + (magnitude >= 0x7c00 ? 0x70000000 : 0x38000000));
}

COCL_SAMPLER unsigned narrowChannel(const char* texel, int channel, unsigned coding) {
  const bool wide = coding == kHalf || (coding - kUnsigned8) % 4 >= 2;
  const unsigned raw = wide ? ((const unsigned short*)texel)[channel] : ((const unsigned char*)texel)[channel];
  if (coding == kHalf) return halfAsWord(raw);
  const bool isSigned = coding % 2 == 0;
  const int value = !isSigned ? (int)raw : wide ? (int)(short)raw : (int)(signed char)raw;
  if (coding < kUnitUnsigned8) return value;
  const float greatest = (wide ? 65535 : 255) >> (isSigned ? 1 : 0);
  return asWord(__builtin_fmaxf(value / greatest, -1.0f));
}

template <int kChannels>
COCL_SAMPLER Texel loadTexel(const Texture& t, int x, int y, int z) {
  const char* address = texelAddress(t, x, y, z);
  Texel texel = {};
  if (t.coding == kWord && (kChannels == 1 || t.channels == kChannels)) {
    __builtin_memcpy(&texel, __builtin_assume_aligned(address, 4 * kChannels), 4 * kChannels);
    return texel;
  }
#pragma unroll
  for (int channel = 0; channel < kChannels; ++channel) {
    if (channel >= t.channels) continue;
    texel.word[channel] =
        t.coding == kWord ? ((const unsigned*)address)[channel] : narrowChannel(address, channel, t.coding);
  }
  return texel;
}

// Where a coordinate falls along one axis. An index of -1 is the border.
struct Axis {
  int index[2];
  float weight;  // of the second
};

COCL_SAMPLER Axis fixedAxis(int index, int size) {
  const int clamped = clampIndex(index, size);
  return {{clamped, clamped}, 0};
}

// Whole texels to add along each axis.
struct Shift {
  int along[3];
};

COCL_SAMPLER Axis locate(const Texture& t, int axis, int size, float position, bool linear, Shift shift) {
  const unsigned mode = t.addressMode[axis];
  if (shift.along[axis] == 0) {
    if (mode == cudaAddressModeWrap) position -= __builtin_floorf(position);
    if (mode == cudaAddressModeMirror) position = __builtin_fabsf(position - 2 * __builtin_rintf(position * 0.5f));
    if (t.normalizedCoordinates) position *= size;
  } else {
    position = (t.normalizedCoordinates ? position * size : position) + shift.along[axis];
    if (mode == cudaAddressModeWrap) position -= size * __builtin_floorf(position / size);
    if (mode == cudaAddressModeMirror) {
      position = __builtin_fabsf(position - 2 * size * __builtin_rintf(position / (2 * size)));
    }
  }
  position = __builtin_fminf(__builtin_fmaxf(linear ? position - 0.5f : position, -2.0f), size + 1.0f);
  const float first = __builtin_floorf(position);
  // The hardware's weights have eight bits.
  Axis found = {{(int)first, (int)first + 1}, __builtin_floorf((position - first) * 256 + 0.5f) * (1.0f / 256)};
#pragma unroll
  for (int& index : found.index) {
    if ((unsigned)index < (unsigned)size) continue;
    const bool useLast = (index < 0) == (mode == cudaAddressModeWrap && linear);
    index = mode == cudaAddressModeBorder ? -1 : useLast ? size - 1 : 0;
  }
  return found;
}

template <int kChannels>
COCL_SAMPLER Texel texelOrBorder(const Texture& t, int x, int y, int z) {
  if ((x | y | z) < 0) return {{t.border[0], t.border[1], t.border[2], t.border[3]}};
  return loadTexel<kChannels>(t, x, y, z);
}

COCL_SAMPLER float blend(float first, float second, float weight) {
  if (cocl::hasSoftFma()) return weight == 0 ? first : weight * second + (first - weight * first);
  return weight == 0 ? first : __builtin_fmaf(weight, second, __builtin_fmaf(-weight, first, first));
}

// Most fetches are of 32-bit channels, away from the edges, where the address mode does not matter. Returns false for
// others.
template <int kChannels, int kAxes>
COCL_SAMPLER bool sampleInterior(const Texture& t, float u, float v, bool mayFilter, Texel& result) {
  const Texture copy = t;  // as a copy, the fields come in two wide loads that wait for no branch
  const auto texelAt = [&](const char* address) __attribute__((always_inline)) {
    Texel texel = {};
    __builtin_memcpy(&texel, __builtin_assume_aligned(address, 4 * kChannels), 4 * kChannels);
    return texel;
  };
  const auto addressOf = [&](unsigned x, unsigned y) __attribute__((always_inline)) {
    return (const char*)copy.data + (unsigned long long)y * copy.rowPitch + (unsigned long long)x * (4 * kChannels);
  };
  if (!mayFilter || copy.wordChannels != -kChannels) {
    const unsigned x = (int)__builtin_floorf(u * copy.scale[0]);
    const unsigned y = kAxes == 2 ? (int)__builtin_floorf(v * copy.scale[1]) : 0;
    if ((copy.wordChannels != kChannels) | (x >= copy.interiorEnd[0]) | (y >= copy.interiorEnd[1])) return false;
    result = texelAt(addressOf(x, y));
    return true;
  }
  // The sum's low bits are the position in 256ths of a texel.
  const auto fixedPoint = [](float position, float scale) {
    constexpr float kOrigin = 32768 - 0.5f;
    return asWord(cocl::hasSoftFma() ? position * scale + kOrigin : __builtin_fmaf(position, scale, kOrigin)) -
           asWord(32768);
  };
  const unsigned x = fixedPoint(u, copy.scale[0]), y = kAxes == 2 ? fixedPoint(v, copy.scale[1]) : 0;
  if ((x >= copy.interiorEnd[0]) | (kAxes == 2 && y >= copy.interiorEnd[1])) return false;
  const auto weightOf = [](unsigned fixed) { return asFloat(asWord(32768) | (fixed & 255)) - 32768; };
  const char* upper = addressOf(x >> 8, y >> 8);
  const char* lower = kAxes == 2 ? upper + copy.rowPitch : upper;
  const Texel a = texelAt(upper), b = texelAt(upper + 4 * kChannels);
  const Texel c = texelAt(lower), d = texelAt(lower + 4 * kChannels);
#pragma unroll
  for (int i = 0; i < kChannels; ++i) {
    result.word[i] = asWord(blend(blend(asFloat(a.word[i]), asFloat(b.word[i]), weightOf(x)),
                                  blend(asFloat(c.word[i]), asFloat(d.word[i]), weightOf(x)), weightOf(y)));
  }
  return true;
}

// The axes from `kAxes` on are not coordinates: y is 0, and z is `slice`.
template <int kChannels, bool kFloats, int kAxes>
COCL_SAMPLER Texel sampleLevel(const Texture& t, float u, float v, float w, int slice, Shift shift = {}) {
  const bool linear = kFloats && t.linear;
  const Axis x = locate(t, 0, t.width, u, linear, shift);
  const Axis y = kAxes >= 2 ? locate(t, 1, t.height, v, linear, shift) : fixedAxis(0, 1);
  const Axis z = kAxes >= 3 ? locate(t, 2, t.depth, w, linear, shift) : fixedAxis(slice, t.depth);
  if (!linear) return texelOrBorder<kChannels>(t, x.index[0], y.index[0], z.index[0]);
  float sum[4] = {};
#pragma unroll 1
  for (int corner = 0; corner < 1 << kAxes; ++corner) {
    const float weight = (corner & 1 ? x.weight : 1 - x.weight) * (corner & 2 ? y.weight : 1 - y.weight) *
                         (corner & 4 ? z.weight : 1 - z.weight);
    if (weight == 0) continue;
    const Texel texel =
        texelOrBorder<kChannels>(t, corner & 1 ? x.index[1] : x.index[0], corner & 2 ? y.index[1] : y.index[0],
                                 corner & 4 ? z.index[1] : z.index[0]);
#pragma unroll
    for (int channel = 0; channel < kChannels; ++channel) sum[channel] += weight * asFloat(texel.word[channel]);
  }
  return {{asWord(sum[0]), asWord(sum[1]), asWord(sum[2]), asWord(sum[3])}};
}

template <int kChannels, bool kFloats, class Sampler>
COCL_SAMPLER Texel blendLevels(unsigned long long handle, float level, const Sampler& sampleOne) {
  const Texture* levels = &textureAt(handle);
  level = __builtin_fmaxf(__builtin_fminf(level + levels->levelBias, levels->greatestLevel), levels->leastLevel);
  level = __builtin_fmaxf(__builtin_fminf(level, levels->levels - 1), 0);
  const bool blends = kFloats && levels->linearBetweenLevels;
  const int first = (int)(blends ? level : level + 0.5f);
  const float weight = blends ? level - first : 0;
  Texel result = {};
#pragma unroll 1
  for (int step = 0; step < (weight > 0 ? 2 : 1); ++step) {
    const Texel texel = sampleOne(levels[first + step]);
#pragma unroll
    for (int channel = 0; channel < kChannels; ++channel) {
      result.word[channel] =
          step == 0 ? texel.word[channel]
                    : asWord((1 - weight) * asFloat(result.word[channel]) + weight * asFloat(texel.word[channel]));
    }
  }
  return result;
}

COCL_SAMPLER Texel gatherFrom(const Texture& t, float u, float v, int slice, int channel, Shift shift) {
  const Axis x = locate(t, 0, t.width, u, true, shift);
  const Axis y = locate(t, 1, t.height, v, true, shift);
  Texel result = {};
#pragma unroll
  for (int corner = 0; corner < 4; ++corner) {
    result.word[corner] =
        texelOrBorder<4>(t, x.index[corner == 1 || corner == 2], y.index[corner < 2], slice).word[channel & 3];
  }
  return result;
}

template <bool kFloats, int kAxes>
COCL_SAMPLER Texel sampleShifted(unsigned long long handle, float u, float v, float w, int slice, bool hasLevel,
                                 float level, Shift shift) {
  const auto sampleOne = [&](const Texture& t) __attribute__((always_inline)) {
    return sampleLevel<4, kFloats, kAxes>(t, u, v, w, slice, shift);
  };
  return hasLevel ? blendLevels<4, kFloats>(handle, level, sampleOne) : sampleOne(textureAt(handle));
}

}  // namespace

template <int kChannels, bool kFloats, int kAxes>
__device__ __attribute__((always_inline)) Texel sampleTexture(unsigned long long handle, float u, float v, float w,
                                                              int slice) {
  const Texture& t = textureAt(handle);
  Texel interior = {};
  if (kAxes < 3 && slice == 0 && sampleInterior<kChannels, kAxes>(t, u, v, kFloats, interior)) return interior;
  return sampleLevel<kChannels, kFloats, kAxes>(t, u, v, w, slice);
}

template <int kChannels, bool kFloats, int kAxes>
__device__ __attribute__((always_inline)) Texel sampleMipmap(unsigned long long handle, float u, float v, float w,
                                                             int slice, float level) {
  return blendLevels<kChannels, kFloats>(handle, level, [&](const Texture& t) __attribute__((always_inline)) {
    return sampleLevel<kChannels, kFloats, kAxes>(t, u, v, w, slice);
  });
}

// The face of a cubemap that a direction points at, and the normalised position on it.
struct CubePoint {
  float u;
  float v;
  int face;
};

COCL_SAMPLER CubePoint cubePoint(float x, float y, float z) {
  const float ax = __builtin_fabsf(x), ay = __builtin_fabsf(y), az = __builtin_fabsf(z);
  const bool alongZ = az >= ax && az >= ay;
  const bool alongY = !alongZ && ay >= ax;
  const float major = alongZ ? z : alongY ? y : x;
  const bool negative = major < 0;
  const float s = alongZ ? (negative ? -x : x) : alongY ? x : (negative ? z : -z);
  const float t = alongY ? (negative ? -z : z) : -y;
  const float scale = 0.5f / __builtin_fabsf(major);
  return {s * scale + 0.5f, t * scale + 0.5f, (alongZ ? 4 : alongY ? 2 : 0) + negative};
}

// A cubemap as a layered texture.
COCL_SAMPLER Texture facesOf(unsigned long long handle) {
  Texture faces = textureAt(handle);
  faces.normalizedCoordinates = 1;
  faces.addressMode[0] = faces.addressMode[1] =
      faces.addressMode[0] == cudaAddressModeWrap ? cudaAddressModeWrap : cudaAddressModeClamp;
  return faces;
}

COCL_SAMPLER int sliceOf(const Texture& faces, int layer, const CubePoint& point) {
  return clampIndex(layer, faces.depth / 6) * 6 + point.face;
}

template <int kChannels, bool kFloats>
__device__ __attribute__((always_inline)) Texel sampleCubemap(unsigned long long handle, float x, float y, float z,
                                                              int layer) {
  const Texture faces = facesOf(handle);
  const CubePoint point = cubePoint(x, y, z);
  return sampleLevel<kChannels, kFloats, 2>(faces, point.u, point.v, 0, sliceOf(faces, layer, point));
}

template <int kChannels, bool kFloats>
__device__ __attribute__((always_inline)) Texel sampleCubeMipmap(unsigned long long handle, float x, float y, float z,
                                                                 int layer, float level) {
  return blendLevels<kChannels, kFloats>(handle, level, [&](const Texture& t) __attribute__((always_inline)) {
    return sampleCubemap<kChannels, kFloats>((unsigned long long)&t, x, y, z, layer);
  });
}

__device__ __attribute__((always_inline)) float levelOfGradient(unsigned long long handle, float du, float dv,
                                                                float dw) {
  const Texture& t = textureAt(handle);
  if (t.normalizedCoordinates) du *= t.width, dv *= t.height, dw *= t.depth;
  return 0.5f * log2f(du * du + dv * dv + dw * dw);
}

// A face's coordinates are the other two axes over the major one, so this is the derivative of those quotients. The
// major axis adds 0 to the sum.
__device__ __attribute__((always_inline)) float levelOfCubeGradient(unsigned long long handle, float x, float y,
                                                                    float z, float dx, float dy, float dz) {
  const int axis = cubePoint(x, y, z).face / 2;
  const float major = axis == 0 ? x : axis == 1 ? y : z;
  const float growth = (axis == 0 ? dx : axis == 1 ? dy : dz) / major;
  dx -= x * growth, dy -= y * growth, dz -= z * growth;
  const float scale = 0.5f * textureAt(handle).width / major;
  return 0.5f * log2f(scale * scale * (dx * dx + dy * dy + dz * dz));
}

template <int kChannels>
__device__ __attribute__((always_inline)) Texel fetchTexel(unsigned long long handle, int x) {
  const Texture& t = textureAt(handle);
  return (unsigned)x < (unsigned)t.width ? loadTexel<kChannels>(t, x, 0, 0) : Texel();
}

__device__ __attribute__((always_inline)) Texel gatherTexels(unsigned long long handle, float u, float v, int channel) {
  return gatherFrom(textureAt(handle), u, v, 0, channel, {});
}

// The forms that only PTX has. Few programs use them, so they are not inlined.

extern "C" __device__ Texel __cocl_fetch_at(unsigned long long handle, int x, int y, int z) {
  const Texture& t = textureAt(handle);
  const bool inside =
      (unsigned)x < (unsigned)t.width && (unsigned)y < (unsigned)t.height && (unsigned)z < (unsigned)t.depth;
  return inside ? loadTexel<4>(t, x, y, z) : Texel();
}

extern "C" __device__ Texel __cocl_gather_shifted(unsigned long long handle, float u, float v, int layer, int channel,
                                                  int dx, int dy) {
  const Texture& t = textureAt(handle);
  return gatherFrom(t, u, v, clampIndex(layer, t.depth), channel, {{dx, dy, 0}});
}

extern "C" __device__ Texel __cocl_gather_cube(unsigned long long handle, float x, float y, float z, int layer,
                                               int channel) {
  const Texture faces = facesOf(handle);
  const CubePoint point = cubePoint(x, y, z);
  return gatherFrom(faces, point.u, point.v, sliceOf(faces, layer, point), channel, {});
}

#define DEFINE_SHIFTED(name, floats, axes)                                                                        \
  extern "C" __device__ Texel name(unsigned long long handle, float u, float v, float w, int slice, int hasLevel, \
                                   float level, int dx, int dy, int dz) {                                         \
    return sampleShifted<floats, axes>(handle, u, v, w, slice, hasLevel != 0, level, {{dx, dy, dz}});             \
  }
DEFINE_SHIFTED(__cocl_sample_shifted_words1, false, 1)
DEFINE_SHIFTED(__cocl_sample_shifted_words2, false, 2)
DEFINE_SHIFTED(__cocl_sample_shifted_words3, false, 3)
DEFINE_SHIFTED(__cocl_sample_shifted_floats1, true, 1)
DEFINE_SHIFTED(__cocl_sample_shifted_floats2, true, 2)
DEFINE_SHIFTED(__cocl_sample_shifted_floats3, true, 3)

#define INSTANTIATE_AXES(channels, floats, axes)                                                                 \
  template __device__ Texel sampleTexture<channels, floats, axes>(unsigned long long, float, float, float, int); \
  template __device__ Texel sampleMipmap<channels, floats, axes>(unsigned long long, float, float, float, int, float);
#define INSTANTIATE_TYPE(channels, floats)                                                                 \
  INSTANTIATE_AXES(channels, floats, 1)                                                                    \
  INSTANTIATE_AXES(channels, floats, 2)                                                                    \
  INSTANTIATE_AXES(channels, floats, 3)                                                                    \
  template __device__ Texel sampleCubemap<channels, floats>(unsigned long long, float, float, float, int); \
  template __device__ Texel sampleCubeMipmap<channels, floats>(unsigned long long, float, float, float, int, float);
#define INSTANTIATE(channels)       \
  INSTANTIATE_TYPE(channels, false) \
  INSTANTIATE_TYPE(channels, true)  \
  template __device__ Texel fetchTexel<channels>(unsigned long long, int);
INSTANTIATE(1)
INSTANTIATE(2)
INSTANTIATE(4)

}  // namespace __cocl
