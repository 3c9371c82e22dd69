// What cuBLASLt says of its one algorithm, and the settings that only NVIDIA's search for algorithms needs.
#include <atomic>

#include "runtime/libraries/blas/entry.h"
#include "runtime/libraries/blas/lt_objects.h"

using namespace cocl::blas;

namespace {

struct Capability {
  uint64_t value;
  size_t size = sizeof(uint32_t);
};

Capability capabilityOf(cublasLtMatmulAlgoCapAttributes_t attribute) {
  constexpr uint64_t kEveryPointerMode = 0x1F, kEveryEpilogue = 0x3FF;
  switch (attribute) {
    case CUBLASLT_ALGO_CAP_SPLITK_SUPPORT:
    case CUBLASLT_ALGO_CAP_REDUCTION_SCHEME_MASK:
    case CUBLASLT_ALGO_CAP_CTA_SWIZZLING_SUPPORT:
    case CUBLASLT_ALGO_CAP_UPLO_SUPPORT:
    case CUBLASLT_ALGO_CAP_CUSTOM_OPTION_MAX:
    case CUBLASLT_ALGO_CAP_CUSTOM_MEMORY_ORDER:
    case CUBLASLT_ALGO_CAP_LD_NEGATIVE:
    case CUBLASLT_ALGO_CAP_ATOMIC_SYNC: return {0};
    case CUBLASLT_ALGO_CAP_STRIDED_BATCH_SUPPORT:
    case CUBLASLT_ALGO_CAP_OUT_OF_PLACE_RESULT_SUPPORT:
    case CUBLASLT_ALGO_CAP_MIN_ALIGNMENT_A_BYTES:
    case CUBLASLT_ALGO_CAP_MIN_ALIGNMENT_B_BYTES:
    case CUBLASLT_ALGO_CAP_MIN_ALIGNMENT_C_BYTES:
    case CUBLASLT_ALGO_CAP_MIN_ALIGNMENT_D_BYTES: return {1};
    case CUBLASLT_ALGO_CAP_TILE_IDS:
    case CUBLASLT_ALGO_CAP_STAGES_IDS: return {0, 0};  // empty lists
    case CUBLASLT_ALGO_CAP_POINTER_MODE_MASK: return {kEveryPointerMode};
    case CUBLASLT_ALGO_CAP_EPILOGUE_MASK: return {kEveryEpilogue};
    // Which instructions multiply is decided for each product.
    case CUBLASLT_ALGO_CAP_NUMERICAL_IMPL_FLAGS: return {0, sizeof(cublasLtNumericalImplFlags_t)};
  }
  invalidValue();
}

std::atomic<size_t> cacheCapacity = 8192;
std::atomic<unsigned> cpuInstructionsMask = 0;

}  // namespace

cublasStatus_t cublasLtMatmulAlgoCapGetAttribute(const cublasLtMatmulAlgo_t* algo,
                                                 cublasLtMatmulAlgoCapAttributes_t attribute, void* value, size_t size,
                                                 size_t* written) {
  return guarded([&] {
    const Capability capability = capabilityOf(attribute);
    require(algo != nullptr &&
            (size == 0 ? written != nullptr : value != nullptr && (size == capability.size || capability.size == 0)));
    if (written != nullptr) *written = capability.size;
    if (size != 0) std::memcpy(value, &capability.value, capability.size);
  });
}

cublasStatus_t cublasLtHeuristicsCacheGetCapacity(size_t* capacity) {
  return guarded([&] { at(capacity) = cacheCapacity; });
}

cublasStatus_t cublasLtHeuristicsCacheSetCapacity(size_t capacity) {
  return guarded([&] { cacheCapacity = capacity; });
}

unsigned cublasLtDisableCpuInstructionsSetMask(unsigned mask) { return cpuInstructionsMask.exchange(mask); }

// Nothing is ever logged.
cublasStatus_t cublasLtLoggerForceDisable() { return CUBLAS_STATUS_SUCCESS; }
