// The texture and surface functions, for objects and for the references that CUDA 12 dropped.
#pragma once
#pragma GCC system_header

#include "texture_sampling.h"

namespace __cocl {

// Newer programs use these two names for their own things. The compiler qualifies them in programs that do not.
template <class T, int kType = cudaTextureType1D, cudaTextureReadMode kMode = cudaReadModeElementType>
struct __device_builtin_texture_type__ texture : textureReference {
  texture(int isNormalized = 0, cudaTextureFilterMode filter = cudaFilterModePoint,
          cudaTextureAddressMode address = cudaAddressModeClamp,
          cudaChannelFormatDesc format = cudaCreateChannelDesc<T>())
      : textureReference() {
    normalized = isNormalized;
    filterMode = filter;
    addressMode[0] = addressMode[1] = addressMode[2] = address;
    channelDesc = format;
    __unitReads = kMode == cudaReadModeNormalizedFloat;
  }
};

template <class T, int kType = cudaSurfaceType1D>
struct __device_builtin_surface_type__ surface : surfaceReference {};

template <int kChannels>
struct Floats;
template <>
struct Floats<1> {
  typedef float1 Type;
};
template <>
struct Floats<2> {
  typedef float2 Type;
};
template <>
struct Floats<4> {
  typedef float4 Type;
};

// What a fetch through a reference gives.
template <class T, cudaTextureReadMode kMode, bool kIsVector = __is_class(T)>
struct Fetched {
  typedef T Type;
};
template <class T>
struct Fetched<T, cudaReadModeNormalizedFloat, false> {
  typedef float Type;
};
template <class T>
struct Fetched<T, cudaReadModeNormalizedFloat, true> : Floats<ShapeOf<T>::kChannels> {};

// On the device a reference is a variable that holds the handle of an object.
template <class Reference>
COCL_SAMPLER unsigned long long handleIn(const Reference& reference) {
  return *(const unsigned long long*)&reference;
}

}  // namespace __cocl

#define COCL_LIST(...) __VA_ARGS__

// Defines a function in its two forms for objects. In the call, T is the result's type and `t` the handle.
#define COCL_OBJECT_FUNCTION(name, parameters, ...)                                \
  template <class T>                                                               \
  COCL_SAMPLER T name(cudaTextureObject_t t, COCL_LIST parameters) {               \
    return __cocl::__VA_ARGS__;                                                    \
  }                                                                                \
  template <class T>                                                               \
  COCL_SAMPLER void name(T* result, cudaTextureObject_t t, COCL_LIST parameters) { \
    *result = __cocl::__VA_ARGS__;                                                 \
  }
// Also defines the form for references.
#define COCL_TEXTURE_FUNCTION(name, parameters, ...)                                  \
  COCL_OBJECT_FUNCTION(name, parameters, __VA_ARGS__)                                 \
  template <class Stored, int kType, cudaTextureReadMode kMode>                       \
  COCL_SAMPLER typename __cocl::Fetched<Stored, kMode>::Type name(                    \
      const __cocl::texture<Stored, kType, kMode>& reference, COCL_LIST parameters) { \
    typedef typename __cocl::Fetched<Stored, kMode>::Type T;                          \
    const cudaTextureObject_t t = __cocl::handleIn(reference);                        \
    return __cocl::__VA_ARGS__;                                                       \
  }

COCL_TEXTURE_FUNCTION(tex1Dfetch, (int x), fetch<T>(t, x))
COCL_TEXTURE_FUNCTION(tex1D, (float x), sample<T, 1>(t, x, 0, 0, 0))
COCL_TEXTURE_FUNCTION(tex2D, (float x, float y), sample<T, 2>(t, x, y, 0, 0))
COCL_TEXTURE_FUNCTION(tex3D, (float x, float y, float z), sample<T, 3>(t, x, y, z, 0))
COCL_TEXTURE_FUNCTION(tex1DLayered, (float x, int layer), sample<T, 1>(t, x, 0, 0, layer))
COCL_TEXTURE_FUNCTION(tex2DLayered, (float x, float y, int layer), sample<T, 2>(t, x, y, 0, layer))
COCL_TEXTURE_FUNCTION(texCubemap, (float x, float y, float z), sampleCube<T>(t, x, y, z, 0))
COCL_TEXTURE_FUNCTION(texCubemapLayered, (float x, float y, float z, int layer), sampleCube<T>(t, x, y, z, layer))
COCL_TEXTURE_FUNCTION(tex1DLod, (float x, float level), sampleAtLevel<T, 1>(t, x, 0, 0, 0, level))
COCL_TEXTURE_FUNCTION(tex2DLod, (float x, float y, float level), sampleAtLevel<T, 2>(t, x, y, 0, 0, level))
COCL_TEXTURE_FUNCTION(tex3DLod, (float x, float y, float z, float level), sampleAtLevel<T, 3>(t, x, y, z, 0, level))
COCL_TEXTURE_FUNCTION(tex1DLayeredLod, (float x, int layer, float level), sampleAtLevel<T, 1>(t, x, 0, 0, layer, level))
COCL_TEXTURE_FUNCTION(tex2DLayeredLod, (float x, float y, int layer, float level),
                      sampleAtLevel<T, 2>(t, x, y, 0, layer, level))
COCL_TEXTURE_FUNCTION(texCubemapLod, (float x, float y, float z, float level),
                      sampleCubeAtLevel<T>(t, x, y, z, 0, level))
COCL_TEXTURE_FUNCTION(texCubemapLayeredLod, (float x, float y, float z, int layer, float level),
                      sampleCubeAtLevel<T>(t, x, y, z, layer, level))
COCL_TEXTURE_FUNCTION(tex1DGrad, (float x, float a, float b), sampleByGradients<T, 1>(t, x, 0, 0, 0, {a}, {b}))
COCL_TEXTURE_FUNCTION(tex2DGrad, (float x, float y, float2 a, float2 b),
                      sampleByGradients<T, 2>(t, x, y, 0, 0, {a.x, a.y}, {b.x, b.y}))
COCL_TEXTURE_FUNCTION(tex3DGrad, (float x, float y, float z, float4 a, float4 b),
                      sampleByGradients<T, 3>(t, x, y, z, 0, a, b))
COCL_TEXTURE_FUNCTION(tex1DLayeredGrad, (float x, int layer, float a, float b),
                      sampleByGradients<T, 1>(t, x, 0, 0, layer, {a}, {b}))
COCL_TEXTURE_FUNCTION(tex2DLayeredGrad, (float x, float y, int layer, float2 a, float2 b),
                      sampleByGradients<T, 2>(t, x, y, 0, layer, {a.x, a.y}, {b.x, b.y}))
COCL_TEXTURE_FUNCTION(texCubemapGrad, (float x, float y, float z, float4 a, float4 b),
                      sampleCubeByGradients<T>(t, x, y, z, 0, a, b))
COCL_TEXTURE_FUNCTION(texCubemapLayeredGrad, (float x, float y, float z, int layer, float4 a, float4 b),
                      sampleCubeByGradients<T>(t, x, y, z, layer, a, b))
COCL_OBJECT_FUNCTION(tex2Dgather, (float x, float y, int channel = 0), gather<T>(t, x, y, channel))

// The forms for sparse arrays.
#define COCL_SPARSE_FUNCTION(name, arguments, ...) \
  COCL_OBJECT_FUNCTION(name, (__VA_ARGS__, bool* isResident), resident(isResident, name<T>(t, COCL_LIST arguments)))
COCL_SPARSE_FUNCTION(tex2D, (x, y), float x, float y)
COCL_SPARSE_FUNCTION(tex3D, (x, y, z), float x, float y, float z)
COCL_SPARSE_FUNCTION(tex2DLayered, (x, y, layer), float x, float y, int layer)
COCL_SPARSE_FUNCTION(tex2DLod, (x, y, level), float x, float y, float level)
COCL_SPARSE_FUNCTION(tex3DLod, (x, y, z, level), float x, float y, float z, float level)
COCL_SPARSE_FUNCTION(tex2DLayeredLod, (x, y, layer, level), float x, float y, int layer, float level)
COCL_SPARSE_FUNCTION(tex2DGrad, (x, y, a, b), float x, float y, float2 a, float2 b)
COCL_SPARSE_FUNCTION(tex3DGrad, (x, y, z, a, b), float x, float y, float z, float4 a, float4 b)
COCL_SPARSE_FUNCTION(tex2DLayeredGrad, (x, y, layer, a, b), float x, float y, int layer, float2 a, float2 b)
COCL_OBJECT_FUNCTION(tex2Dgather, (float x, float y, bool* isResident, int channel = 0),
                     resident(isResident, __cocl::gather<T>(t, x, y, channel)))

namespace __cocl {
// A surface object, or a reference to one.
struct SurfaceHandle {
  COCL_SAMPLER SurfaceHandle(cudaSurfaceObject_t object) : value(object) {}
  template <int kType>
  COCL_SAMPLER SurfaceHandle(const surface<void, kType>& reference) : value(handleIn(reference)) {}
  cudaSurfaceObject_t value;
};
}  // namespace __cocl

#define COCL_SURFACE_FUNCTIONS(stem, parameters, ...)                                    \
  template <class T>                                                                     \
  COCL_SAMPLER T stem##read(__cocl::SurfaceHandle s, COCL_LIST parameters,               \
                            cudaSurfaceBoundaryMode mode = cudaBoundaryModeTrap) {       \
    return __cocl::readSurface<T>(s.value, __VA_ARGS__, mode);                           \
  }                                                                                      \
  template <class T>                                                                     \
  COCL_SAMPLER void stem##read(T* result, __cocl::SurfaceHandle s, COCL_LIST parameters, \
                               cudaSurfaceBoundaryMode mode = cudaBoundaryModeTrap) {    \
    *result = __cocl::readSurface<T>(s.value, __VA_ARGS__, mode);                        \
  }                                                                                      \
  template <class T>                                                                     \
  COCL_SAMPLER void stem##write(T value, __cocl::SurfaceHandle s, COCL_LIST parameters,  \
                                cudaSurfaceBoundaryMode mode = cudaBoundaryModeTrap) {   \
    __cocl::writeSurface(value, s.value, __VA_ARGS__, mode);                             \
  }

COCL_SURFACE_FUNCTIONS(surf1D, (int x), x, 0, 0)
COCL_SURFACE_FUNCTIONS(surf2D, (int x, int y), x, y, 0)
COCL_SURFACE_FUNCTIONS(surf3D, (int x, int y, int z), x, y, z)
COCL_SURFACE_FUNCTIONS(surf1DLayered, (int x, int layer), x, 0, layer)
COCL_SURFACE_FUNCTIONS(surf2DLayered, (int x, int y, int layer), x, y, layer)
COCL_SURFACE_FUNCTIONS(surfCubemap, (int x, int y, int face), x, y, face)
COCL_SURFACE_FUNCTIONS(surfCubemapLayered, (int x, int y, int layerFace), x, y, layerFace)

#undef COCL_SURFACE_FUNCTIONS
#undef COCL_SPARSE_FUNCTION
#undef COCL_TEXTURE_FUNCTION
#undef COCL_OBJECT_FUNCTION
#undef COCL_LIST
#undef COCL_SAMPLER

// Binding

inline cudaError_t cudaBindTexture(size_t* offset, const textureReference& reference, const void* pointer,
                                   const cudaChannelFormatDesc& format, size_t bytes = UINT_MAX) {
  return ::cudaBindTexture(offset, &reference, pointer, &format, bytes);
}
inline cudaError_t cudaBindTexture(size_t* offset, const textureReference& reference, const void* pointer,
                                   size_t bytes = UINT_MAX) {
  return ::cudaBindTexture(offset, &reference, pointer, &reference.channelDesc, bytes);
}
inline cudaError_t cudaBindTexture2D(size_t* offset, const textureReference& reference, const void* pointer,
                                     const cudaChannelFormatDesc& format, size_t width, size_t height, size_t pitch) {
  return ::cudaBindTexture2D(offset, &reference, pointer, &format, width, height, pitch);
}
inline cudaError_t cudaBindTexture2D(size_t* offset, const textureReference& reference, const void* pointer,
                                     size_t width, size_t height, size_t pitch) {
  return ::cudaBindTexture2D(offset, &reference, pointer, &reference.channelDesc, width, height, pitch);
}
inline cudaError_t cudaBindTextureToArray(const textureReference& reference, cudaArray_const_t array,
                                          const cudaChannelFormatDesc& format = cudaChannelFormatDesc()) {
  return ::cudaBindTextureToArray(&reference, array, &format);
}
inline cudaError_t cudaBindSurfaceToArray(const surfaceReference& reference, cudaArray_const_t array,
                                          const cudaChannelFormatDesc& format = cudaChannelFormatDesc()) {
  return ::cudaBindSurfaceToArray(&reference, array, &format);
}
inline cudaError_t cudaUnbindTexture(const textureReference& reference) { return ::cudaUnbindTexture(&reference); }
