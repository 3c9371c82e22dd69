/* The stand-alone occupancy calculator: how many blocks fit one of NVIDIA's multiprocessors, from a description of the
 * device and the kernel. The runtime's occupancy functions, which know the real device, are in cuda_runtime.h. */
#ifndef __cuda_occupancy_h__
#define __cuda_occupancy_h__
#pragma GCC system_header

#include <limits.h>
#include <stddef.h>
#include <string.h>

#ifdef __CUDACC__
#define __COCL_OCC_MEMBER __host__ __device__
#else
#define __COCL_OCC_MEMBER
#endif
#define __COCL_OCC static __inline__ __COCL_OCC_MEMBER

#define __CUDA_OCC_MAJOR__ 12
#define __CUDA_OCC_MINOR__ 0

/* clang-format off */
typedef enum cudaOccError_enum {
  CUDA_OCC_SUCCESS, CUDA_OCC_ERROR_INVALID_INPUT, CUDA_OCC_ERROR_UNKNOWN_DEVICE
} cudaOccError;
typedef enum cudaOccPartitionedGCConfig_enum {
  PARTITIONED_GC_OFF, PARTITIONED_GC_ON, PARTITIONED_GC_ON_STRICT
} cudaOccPartitionedGCConfig;
typedef enum cudaOccFuncShmemConfig_enum { FUNC_SHMEM_LIMIT_DEFAULT, FUNC_SHMEM_LIMIT_OPTIN } cudaOccFuncShmemConfig;
typedef enum cudaOccCacheConfig_enum {
  CACHE_PREFER_NONE, CACHE_PREFER_SHARED, CACHE_PREFER_L1, CACHE_PREFER_EQUAL
} cudaOccCacheConfig;
typedef enum cudaOccCarveoutConfig_enum {
  SHAREDMEM_CARVEOUT_DEFAULT = -1, SHAREDMEM_CARVEOUT_MAX_L1 = 0, SHAREDMEM_CARVEOUT_HALF = 50,
  SHAREDMEM_CARVEOUT_MAX_SHARED = 100
} cudaOccCarveoutConfig;
typedef enum cudaOccLimitingFactor_enum {
  OCC_LIMIT_WARPS = 1, OCC_LIMIT_REGISTERS = 2, OCC_LIMIT_SHARED_MEMORY = 4, OCC_LIMIT_BLOCKS = 8,
  OCC_LIMIT_BARRIERS = 16
} cudaOccLimitingFactor;
/* clang-format on */

typedef struct cudaOccDeviceProp {
  int computeMajor, computeMinor, maxThreadsPerBlock, maxThreadsPerMultiprocessor;
  int regsPerBlock, regsPerMultiprocessor, warpSize;
  size_t sharedMemPerBlock, sharedMemPerMultiprocessor;
  int numSms;
  size_t sharedMemPerBlockOptin, reservedSharedMemPerBlock;
#ifdef __cplusplus
  __COCL_OCC_MEMBER cudaOccDeviceProp() { __builtin_memset(this, 0, sizeof *this); }
  template <class Properties>
  __COCL_OCC_MEMBER cudaOccDeviceProp(const Properties& device) {
    computeMajor = device.major;
    computeMinor = device.minor;
    maxThreadsPerBlock = device.maxThreadsPerBlock;
    maxThreadsPerMultiprocessor = device.maxThreadsPerMultiProcessor;
    regsPerBlock = device.regsPerBlock;
    regsPerMultiprocessor = device.regsPerMultiprocessor;
    warpSize = device.warpSize;
    sharedMemPerBlock = device.sharedMemPerBlock;
    sharedMemPerMultiprocessor = device.sharedMemPerMultiprocessor;
    numSms = device.multiProcessorCount;
    sharedMemPerBlockOptin = device.sharedMemPerBlockOptin;
    reservedSharedMemPerBlock = device.reservedSharedMemPerBlock;
  }
#endif
} cudaOccDeviceProp;

typedef struct cudaOccFuncAttributes {
  int maxThreadsPerBlock, numRegs;
  size_t sharedSizeBytes;
  cudaOccPartitionedGCConfig partitionedGCConfig;
  cudaOccFuncShmemConfig shmemLimitConfig;
  size_t maxDynamicSharedSizeBytes;
  int numBlockBarriers;
#ifdef __cplusplus
  __COCL_OCC_MEMBER cudaOccFuncAttributes() { __builtin_memset(this, 0, sizeof *this); }
  template <class Attributes>
  __COCL_OCC_MEMBER cudaOccFuncAttributes(const Attributes& kernel) {
    maxThreadsPerBlock = kernel.maxThreadsPerBlock;
    numRegs = kernel.numRegs;
    sharedSizeBytes = kernel.sharedSizeBytes;
    partitionedGCConfig = PARTITIONED_GC_OFF;
    shmemLimitConfig = FUNC_SHMEM_LIMIT_OPTIN;
    maxDynamicSharedSizeBytes = kernel.maxDynamicSharedSizeBytes;
    numBlockBarriers = 1;
  }
#endif
} cudaOccFuncAttributes;

typedef struct cudaOccDeviceState {
  cudaOccCacheConfig cacheConfig;
  int carveoutConfig;
#ifdef __cplusplus
  __COCL_OCC_MEMBER cudaOccDeviceState() : cacheConfig(CACHE_PREFER_NONE), carveoutConfig(SHAREDMEM_CARVEOUT_DEFAULT) {}
#endif
} cudaOccDeviceState;

typedef struct cudaOccResult {
  int activeBlocksPerMultiprocessor;
  unsigned limitingFactors;
  int blockLimitRegs, blockLimitSharedMem, blockLimitWarps, blockLimitBlocks, blockLimitBarriers;
  int allocatedRegistersPerBlock;
  size_t allocatedSharedMemPerBlock;
  cudaOccPartitionedGCConfig partitionedGCConfig;
} cudaOccResult;

/* What an architecture has beyond cudaDeviceProp. */
struct __coclOccArchitecture {
  int first;           /* compute capability, as 80; it lasts until the next row */
  int blocks;          /* in a multiprocessor */
  int barriers;        /* in a multiprocessor; 0 where they limit nothing */
  int sharedGranule;   /* bytes */
  short carveouts[10]; /* KiB that shared memory may take from the cache, beside none */
};

__COCL_OCC struct __coclOccArchitecture __coclOccArchitectureOf(const cudaOccDeviceProp* device) {
  const struct __coclOccArchitecture known[] = {{50, 32, 0, 256, {0}},
                                                {70, 32, 0, 256, {8, 16, 32, 64, 96}},
                                                {75, 16, 0, 256, {32, 64}},
                                                {80, 32, 0, 128, {8, 16, 32, 64, 100, 132, 164}},
                                                {86, 16, 0, 128, {8, 16, 32, 64, 100}},
                                                {87, 16, 0, 128, {8, 16, 32, 64, 100, 132, 164}},
                                                {89, 24, 0, 128, {8, 16, 32, 64, 100}},
                                                {90, 32, 64, 128, {8, 16, 32, 64, 100, 132, 164, 196, 228}},
                                                {101, 24, 24, 128, {8, 16, 32, 64, 100, 132, 164, 196, 228}},
                                                {120, 24, 24, 128, {8, 16, 32, 64, 100}}};
  size_t row = sizeof known / sizeof *known - 1;
  while (row > 0 && known[row].first > device->computeMajor * 10 + device->computeMinor) --row;
  return known[row];
}

__COCL_OCC size_t __coclOccRoundUp(size_t value, size_t step) { return (value + step - 1) / step * step; }

__COCL_OCC cudaOccError __coclOccCheck(const cudaOccDeviceProp* device, const cudaOccFuncAttributes* kernel,
                                       const cudaOccDeviceState* state) {
  if (!device || !kernel || !state || device->maxThreadsPerBlock <= 0 || device->maxThreadsPerMultiprocessor <= 0 ||
      device->regsPerBlock <= 0 || device->regsPerMultiprocessor <= 0 || device->warpSize <= 0 || device->numSms <= 0 ||
      device->sharedMemPerBlock == 0 || device->sharedMemPerMultiprocessor == 0 || kernel->maxThreadsPerBlock <= 0 ||
      kernel->numRegs < 0 || state->carveoutConfig < -1 || state->carveoutConfig > 100) {
    return CUDA_OCC_ERROR_INVALID_INPUT;
  }
  return device->computeMajor < 5 || device->computeMajor > __CUDA_OCC_MAJOR__ ? CUDA_OCC_ERROR_UNKNOWN_DEVICE
                                                                               : CUDA_OCC_SUCCESS;
}

/* The shared memory of a multiprocessor: the least carve-out that holds both what is preferred and one block. */
__COCL_OCC size_t __coclOccSharedBytes(const cudaOccDeviceProp* device, const cudaOccDeviceState* state, size_t block) {
  const struct __coclOccArchitecture architecture = __coclOccArchitectureOf(device);
  const int percent = state->carveoutConfig != SHAREDMEM_CARVEOUT_DEFAULT ? state->carveoutConfig
                      : state->cacheConfig == CACHE_PREFER_L1             ? 0
                      : state->cacheConfig == CACHE_PREFER_EQUAL          ? 50
                                                                          : 100;
  const size_t all = device->sharedMemPerMultiprocessor, preferred = all * percent / 100;
  const short* size;
  if (preferred == 0 && block == 0 && architecture.carveouts[0] != 0) return 0;
  for (size = architecture.carveouts; *size != 0; ++size) {
    const size_t bytes = (size_t)*size * 1024;
    if (bytes >= preferred && bytes >= block && bytes < all) return bytes;
  }
  return all;
}

__COCL_OCC int __coclOccBlocksByShared(size_t* allocated, const cudaOccDeviceProp* device,
                                       const cudaOccFuncAttributes* kernel, const cudaOccDeviceState* state,
                                       size_t dynamicBytes) {
  const int optsIn = kernel->shmemLimitConfig == FUNC_SHMEM_LIMIT_OPTIN;
  const size_t most = optsIn && device->computeMajor >= 7 ? device->sharedMemPerBlockOptin : device->sharedMemPerBlock;
  *allocated = __coclOccRoundUp(kernel->sharedSizeBytes + device->reservedSharedMemPerBlock + dynamicBytes,
                                __coclOccArchitectureOf(device).sharedGranule);
  if (*allocated > most + device->reservedSharedMemPerBlock) return 0;
  if (optsIn && dynamicBytes > kernel->maxDynamicSharedSizeBytes) return 0;
  return *allocated == 0 ? INT_MAX : (int)(__coclOccSharedBytes(device, state, *allocated) / *allocated);
}

/* A warp takes its registers 256 at a time, and all from one of the multiprocessor's parts. Compute capability 6.0 has
 * two parts, but launches only the blocks that would also fit four. */
__COCL_OCC int __coclOccBlocksByRegisters(int* allocated, const cudaOccDeviceProp* device, int registers, int warps) {
  const int parts = device->computeMajor == 6 && device->computeMinor == 0 ? 2 : 4;
  const int perWarp = (int)__coclOccRoundUp(registers * device->warpSize, 256);
  *allocated = perWarp * warps;
  if (registers > (device->computeMajor < 7 ? 255 : 256)) return 0;
  if (perWarp * (int)__coclOccRoundUp(warps, 4) > device->regsPerBlock) return 0;
  return perWarp == 0 ? INT_MAX : device->regsPerMultiprocessor / parts / perWarp * parts / warps;
}

/* The partitioned global cache of compute capabilities 5 and 6 is taken to be off. */
__COCL_OCC cudaOccError cudaOccMaxActiveBlocksPerMultiprocessor(cudaOccResult* result, const cudaOccDeviceProp* device,
                                                                const cudaOccFuncAttributes* kernel,
                                                                const cudaOccDeviceState* state, int blockSize,
                                                                size_t dynamicBytes) {
  const cudaOccError error =
      result && blockSize > 0 ? __coclOccCheck(device, kernel, state) : CUDA_OCC_ERROR_INVALID_INPUT;
  if (error != CUDA_OCC_SUCCESS) return error;
  const struct __coclOccArchitecture architecture = __coclOccArchitectureOf(device);
  const int warps = (blockSize - 1) / device->warpSize + 1;
  /* In the order of cudaOccLimitingFactor's bits. */
  const int limits[] = {
      result->blockLimitWarps =
          blockSize > device->maxThreadsPerBlock ? 0 : device->maxThreadsPerMultiprocessor / device->warpSize / warps,
      result->blockLimitRegs =
          __coclOccBlocksByRegisters(&result->allocatedRegistersPerBlock, device, kernel->numRegs, warps),
      result->blockLimitSharedMem =
          __coclOccBlocksByShared(&result->allocatedSharedMemPerBlock, device, kernel, state, dynamicBytes),
      result->blockLimitBlocks = architecture.blocks,
      result->blockLimitBarriers = architecture.barriers > 0 && kernel->numBlockBarriers > 0
                                       ? architecture.barriers / kernel->numBlockBarriers
                                       : INT_MAX};
  int factor, least = INT_MAX;
  for (factor = 0; factor < 5; ++factor) {
    if (limits[factor] < least) least = limits[factor], result->limitingFactors = 0;
    if (limits[factor] == least) result->limitingFactors |= 1U << factor;
  }
  result->activeBlocksPerMultiprocessor = least;
  result->partitionedGCConfig = PARTITIONED_GC_OFF;
  return CUDA_OCC_SUCCESS;
}

__COCL_OCC cudaOccError cudaOccAvailableDynamicSMemPerBlock(size_t* bytes, const cudaOccDeviceProp* device,
                                                            const cudaOccFuncAttributes* kernel,
                                                            const cudaOccDeviceState* state, int blocks,
                                                            int blockSize) {
  cudaOccResult without;
  const cudaOccError error = cudaOccMaxActiveBlocksPerMultiprocessor(&without, device, kernel, state, blockSize, 0);
  if (error != CUDA_OCC_SUCCESS) return error;
  if (!bytes || blocks <= 0 || blocks > without.activeBlocksPerMultiprocessor) return CUDA_OCC_ERROR_INVALID_INPUT;
  /* Fewer blocks fit as each takes more, so bisection finds the most that they may take. */
  size_t tooMuch = kernel->maxDynamicSharedSizeBytes + 1, allocated;
  for (*bytes = 0; tooMuch - *bytes > 1;) {
    const size_t middle = *bytes + (tooMuch - *bytes) / 2;
    *(__coclOccBlocksByShared(&allocated, device, kernel, state, middle) >= blocks ? bytes : &tooMuch) = middle;
  }
  return CUDA_OCC_SUCCESS;
}

/* Finds the largest block with which most threads are resident. It is a macro because C has no templates. */
#define __COCL_OCC_BEST_BLOCK(dynamicBytesOfSize)                                                                     \
  cudaOccError error = leastGrid && blockSize ? __coclOccCheck(device, kernel, state) : CUDA_OCC_ERROR_INVALID_INPUT; \
  if (error != CUDA_OCC_SUCCESS) return error;                                                                        \
  int size = device->maxThreadsPerBlock < kernel->maxThreadsPerBlock ? device->maxThreadsPerBlock                     \
                                                                     : kernel->maxThreadsPerBlock;                    \
  int bestBlocks = 0;                                                                                                 \
  for (*blockSize = 0; size > 0; size = (size - 1) / device->warpSize * device->warpSize) {                           \
    cudaOccResult tried;                                                                                              \
    cudaOccMaxActiveBlocksPerMultiprocessor(&tried, device, kernel, state, size, dynamicBytesOfSize);                 \
    if (tried.activeBlocksPerMultiprocessor * size <= bestBlocks * *blockSize) continue;                              \
    bestBlocks = tried.activeBlocksPerMultiprocessor;                                                                 \
    *blockSize = size;                                                                                                \
  }                                                                                                                   \
  *leastGrid = bestBlocks * device->numSms;                                                                           \
  return CUDA_OCC_SUCCESS

__COCL_OCC cudaOccError cudaOccMaxPotentialOccupancyBlockSize(int* leastGrid, int* blockSize,
                                                              const cudaOccDeviceProp* device,
                                                              const cudaOccFuncAttributes* kernel,
                                                              const cudaOccDeviceState* state,
                                                              size_t (*dynamicBytesOf)(int), size_t dynamicBytes) {
  __COCL_OCC_BEST_BLOCK(dynamicBytesOf ? dynamicBytesOf(size) : dynamicBytes);
}

#ifdef __cplusplus
__COCL_OCC cudaOccError cudaOccMaxPotentialOccupancyBlockSize(int* leastGrid, int* blockSize,
                                                              const cudaOccDeviceProp* device,
                                                              const cudaOccFuncAttributes* kernel,
                                                              const cudaOccDeviceState* state,
                                                              size_t dynamicBytes = 0) {
  __COCL_OCC_BEST_BLOCK(dynamicBytes);
}

template <class Function>
__COCL_OCC cudaOccError cudaOccMaxPotentialOccupancyBlockSizeVariableSMem(int* leastGrid, int* blockSize,
                                                                          const cudaOccDeviceProp* device,
                                                                          const cudaOccFuncAttributes* kernel,
                                                                          const cudaOccDeviceState* state,
                                                                          Function dynamicBytesOf) {
  __COCL_OCC_BEST_BLOCK(dynamicBytesOf(size));
}
#endif

#undef __COCL_OCC_BEST_BLOCK
#undef __COCL_OCC
#undef __COCL_OCC_MEMBER

#endif
