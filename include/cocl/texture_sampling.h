// What the texture and surface functions are made of. The sampling itself is in the device library.
#pragma once
#pragma GCC system_header

#include "texture_layout.h"

namespace __cocl {

#define COCL_SAMPLER inline __device__ __attribute__((always_inline))

// A texel is four 32-bit words throughout. Those that the caller does not use are optimised away.
struct Texel {
  unsigned word[4];
};

COCL_SAMPLER float asFloat(unsigned word) { return __builtin_bit_cast(float, word); }

COCL_SAMPLER const Texture& textureAt(unsigned long long handle) { return *(const Texture*)handle; }

COCL_SAMPLER const char* texelAddress(const Texture& t, int x, int y, int z) {
  return (const char*)t.data + (unsigned long long)(unsigned)x * t.texelBytes +
         (unsigned long long)(unsigned)y * t.rowPitch + (unsigned)z * t.slicePitch;
}

COCL_SAMPLER int clampIndex(int index, int size) { return index < 0 ? 0 : index < size ? index : size - 1; }

// The axes from `kAxes` on are not coordinates: y is 0, and z is `slice`.
template <int kChannels, bool kFloats, int kAxes>
__device__ Texel sampleTexture(unsigned long long handle, float u, float v, float w, int slice);
template <int kChannels, bool kFloats, int kAxes>
__device__ Texel sampleMipmap(unsigned long long handle, float u, float v, float w, int slice, float level);
template <int kChannels, bool kFloats>
__device__ Texel sampleCubemap(unsigned long long handle, float x, float y, float z, int layer);
template <int kChannels, bool kFloats>
__device__ Texel sampleCubeMipmap(unsigned long long handle, float x, float y, float z, int layer, float level);
// The level at which a step along this gradient, of the coordinates or of a cubemap's direction, crosses one texel.
__device__ float levelOfGradient(unsigned long long handle, float du, float dv, float dw);
__device__ float levelOfCubeGradient(unsigned long long handle, float x, float y, float z, float dx, float dy,
                                     float dz);
template <int kChannels>
__device__ Texel fetchTexel(unsigned long long handle, int x);
// One channel of the four texels that linear filtering would blend, counter-clockwise from the lower left.
__device__ Texel gatherTexels(unsigned long long handle, float u, float v, int channel);

// How a result type is made from a texel.
template <class T, class Channel, int kCount>
struct Shape {
  static const int kChannels = kCount;
  static const bool kFloats = __is_same(Channel, float);
  static COCL_SAMPLER T from(const Texel& texel) {
    Channel channels[kCount];
#pragma unroll
    for (int index = 0; index < kCount; ++index)
      channels[index] = kFloats ? (Channel)asFloat(texel.word[index]) : (Channel)texel.word[index];
    T result;
    __builtin_memcpy(&result, channels, sizeof result);
    return result;
  }
};

template <class T, bool kIsVector = __is_class(T)>
struct ShapeOf : Shape<T, T, 1> {};
template <class T>
struct ShapeOf<T, true> : Shape<T, decltype(T::x), sizeof(T) / sizeof(T::x)> {};

template <class T, int kAxes>
COCL_SAMPLER T sample(unsigned long long handle, float u, float v, float w, int slice) {
  return ShapeOf<T>::from(sampleTexture<ShapeOf<T>::kChannels, ShapeOf<T>::kFloats, kAxes>(handle, u, v, w, slice));
}

template <class T, int kAxes>
COCL_SAMPLER T sampleAtLevel(unsigned long long handle, float u, float v, float w, int slice, float level) {
  return ShapeOf<T>::from(
      sampleMipmap<ShapeOf<T>::kChannels, ShapeOf<T>::kFloats, kAxes>(handle, u, v, w, slice, level));
}

template <class T>
COCL_SAMPLER T sampleCube(unsigned long long handle, float x, float y, float z, int layer) {
  return ShapeOf<T>::from(sampleCubemap<ShapeOf<T>::kChannels, ShapeOf<T>::kFloats>(handle, x, y, z, layer));
}

template <class T>
COCL_SAMPLER T sampleCubeAtLevel(unsigned long long handle, float x, float y, float z, int layer, float level) {
  return ShapeOf<T>::from(sampleCubeMipmap<ShapeOf<T>::kChannels, ShapeOf<T>::kFloats>(handle, x, y, z, layer, level));
}

template <class T, int kAxes>
COCL_SAMPLER T sampleByGradients(unsigned long long handle, float u, float v, float w, int slice, float4 a, float4 b) {
  const float level = __builtin_fmaxf(levelOfGradient(handle, a.x, a.y, a.z), levelOfGradient(handle, b.x, b.y, b.z));
  return sampleAtLevel<T, kAxes>(handle, u, v, w, slice, level);
}

template <class T>
COCL_SAMPLER T sampleCubeByGradients(unsigned long long handle, float x, float y, float z, int layer, float4 a,
                                     float4 b) {
  const float level = __builtin_fmaxf(levelOfCubeGradient(handle, x, y, z, a.x, a.y, a.z),
                                      levelOfCubeGradient(handle, x, y, z, b.x, b.y, b.z));
  return sampleCubeAtLevel<T>(handle, x, y, z, layer, level);
}

// No array is sparse.
template <class T>
COCL_SAMPLER T resident(bool* isResident, T texel) {
  *isResident = true;
  return texel;
}

template <class T>
COCL_SAMPLER T fetch(unsigned long long handle, int x) {
  return ShapeOf<T>::from(fetchTexel<ShapeOf<T>::kChannels>(handle, x));
}

template <class T>
COCL_SAMPLER T gather(unsigned long long handle, float u, float v, int channel) {
  return ShapeOf<T>::from(gatherTexels(handle, u, v, channel));
}

// Null for a place outside the surface, unless the mode clamps it or traps. `x` is in bytes.
template <class T>
COCL_SAMPLER T* surfacePlace(unsigned long long handle, int x, int y, int z, cudaSurfaceBoundaryMode mode) {
  const Texture& t = textureAt(handle);
  const int starts = t.width * t.texelBytes - (int)sizeof(T) + 1;
  const int cx = clampIndex(x, starts), cy = clampIndex(y, t.height), cz = clampIndex(z, t.depth);
  if (mode != cudaBoundaryModeClamp && (cx != x || cy != y || cz != z)) {
    if (mode == cudaBoundaryModeTrap) __builtin_trap();
    return 0;
  }
  return (T*)(texelAddress(t, 0, cy, cz) + cx);
}

template <class T>
COCL_SAMPLER T readSurface(unsigned long long handle, int x, int y, int z, cudaSurfaceBoundaryMode mode) {
  const T* place = surfacePlace<T>(handle, x, y, z, mode);
  return place ? *place : T();
}

template <class T>
COCL_SAMPLER void writeSurface(T value, unsigned long long handle, int x, int y, int z, cudaSurfaceBoundaryMode mode) {
  if (T* place = surfacePlace<T>(handle, x, y, z, mode)) *place = value;
}

}  // namespace __cocl
