// What cuBLASLt's opaque objects hold. Each member has the size that its attribute has in the interface.
#pragma once

#include <cublasLt.h>

#include <cstring>

#include "runtime/libraries/blas/status.h"

namespace cocl::blas {

// A data type that follows from the others.
inline constexpr int32_t kImpliedType = -1;

struct Layout {
  cudaDataType type = CUDA_R_32F;
  int32_t order = CUBLASLT_ORDER_COL;
  int64_t rows = 0;
  int64_t columns = 0;
  int64_t leadingDimension = 0;
  int32_t batches = 1;
  int64_t batchStride = 0;
  int64_t planeOffset = 0;
};

struct Matmul {
  cublasComputeType_t computeType = CUBLAS_COMPUTE_32F;
  cudaDataType scaleType = CUDA_R_32F;
  uint32_t pointerMode = CUBLASLT_POINTER_MODE_HOST;
  cublasOperation_t transA = CUBLAS_OP_N;
  cublasOperation_t transB = CUBLAS_OP_N;
  cublasOperation_t transC = CUBLAS_OP_N;
  int32_t fillMode = CUBLAS_FILL_MODE_FULL;
  uint32_t epilogue = CUBLASLT_EPILOGUE_DEFAULT;
  void* bias = nullptr;
  int64_t biasBatchStride = 0;
  void* aux = nullptr;
  int64_t auxLeadingDimension = 0;
  int64_t auxBatchStride = 0;
  int64_t alphaBatchStride = 0;
  const float* aScale = nullptr;
  const float* bScale = nullptr;
  const float* cScale = nullptr;
  const float* dScale = nullptr;
  float* largestOfD = nullptr;
  const float* auxScale = nullptr;
  float* largestOfAux = nullptr;
  int32_t auxType = kImpliedType;
  int32_t biasType = kImpliedType;
  int32_t scaleModes[6] = {};
  void* blockScalesOfD = nullptr;
  int32_t chunks[2] = {};
  int32_t* counters[2] = {};
  int32_t smCountTarget = 0;
  int8_t fastAccumulation = 0;
};

struct Transform {
  cudaDataType scaleType = CUDA_R_32F;
  uint32_t pointerMode = CUBLASLT_POINTER_MODE_HOST;
  cublasOperation_t transA = CUBLAS_OP_N;
  cublasOperation_t transB = CUBLAS_OP_N;
};

// There is one algorithm, which needs no workspace and no alignment. So these two are only kept and reported.
struct Preference {
  uint32_t searchMode = CUBLASLT_SEARCH_BEST_FIT;
  uint32_t reductionSchemes = CUBLASLT_REDUCTION_SCHEME_MASK;
  uint64_t workspaceBytes = 0;
  uint32_t alignments[4] = {256, 256, 256, 256};
  float waves = 0;
  uint64_t implementations = UINT64_MAX;
};

struct Algorithm {
  int32_t id = 0;
  uint32_t tile = 0;
  int32_t splits = 1;
  uint32_t reductionScheme = CUBLASLT_REDUCTION_SCHEME_NONE;
  uint32_t swizzling = 0;
  uint32_t customOption = 0;
  uint32_t stages = 0;
  uint16_t innerShape = 0;
  uint16_t clusterShape = 0;
};

template <class Contents, class Opaque>
Contents contentsOf(const Opaque* object) {
  Contents contents;
  std::memcpy(static_cast<void*>(&contents), at(object).data, sizeof contents);
  return contents;
}

template <class Contents, class Opaque>
void fill(Opaque* object, const Contents& contents) {
  static_assert(sizeof contents <= sizeof(Opaque));
  at(object) = {};
  std::memcpy(object->data, &contents, sizeof contents);
}

}  // namespace cocl::blas
