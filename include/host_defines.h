/* CUDA's qualifiers. Outside CUDA sources, which may be C, the execution and memory spaces mean nothing. */
#ifndef __HOST_DEFINES_H__
#define __HOST_DEFINES_H__

#ifdef __CUDACC__
#define __location__(space) __attribute__((space))
#ifdef __CUDA_ARCH__
#define __managed__ __attribute__((device, annotate("managed")))
#else
#define __managed__ __attribute__((device, section(".cocl.managed")))
#endif
#define __launch_bounds__(...) __attribute__((launch_bounds(__VA_ARGS__)))
#define __cluster_dims__(...) __attribute__((cluster_dims(__VA_ARGS__)))
#define __device_builtin_texture_type__ __attribute__((device_builtin_texture_type))
#define __device_builtin_surface_type__ __attribute__((device_builtin_surface_type))
#else
#define __location__(space)
#define __managed__
#define __launch_bounds__(...)
#define __cluster_dims__(...)
#define __device_builtin_texture_type__
#define __device_builtin_surface_type__
#endif

/* Portable code often defines these away before it includes a CUDA header. */
#ifndef __host__
#define __host__ __location__(host)
#endif
#if !defined(__device__) && defined(__COCL_ADMITS_HOST_CALLS)
#define __device__ __attribute__((device, annotate("cocl.device")))
#elif !defined(__device__)
#define __device__ __location__(device)
#endif
#ifndef __global__
#define __global__ __location__(global)
#endif
#ifndef __shared__
#define __shared__ __location__(shared)
#endif
#ifndef __constant__
#define __constant__ __location__(constant)
#endif
#ifndef __forceinline__
#define __forceinline__ __inline__ __attribute__((always_inline))
#endif
#ifndef __align__
#define __align__(bytes) __attribute__((aligned(bytes)))
#endif

#define __builtin_align__(bytes) __align__(bytes)
#define __no_return__ __attribute__((noreturn))
#define __nv_pure__ __attribute__((pure))
#define __thread__ __thread

/* Hints that the translator or the OpenCL driver works out for itself. __noinline__ is a keyword of clang's. */
#define __grid_constant__
#define __inline_hint__
#define __maxnreg__(registers)

#define __device_builtin__
#define __cudart_builtin__
#define CUDARTAPI
#define CUDARTAPI_CDECL

#endif
