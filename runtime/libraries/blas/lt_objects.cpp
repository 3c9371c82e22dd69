// Making cuBLASLt's handles and objects, and reading and writing their attributes.
#include "runtime/libraries/blas/lt_objects.h"

#include <cstddef>
#include <initializer_list>

#include "runtime/libraries/blas/entry.h"

using namespace cocl::blas;

namespace {

struct Field {
  unsigned attribute;
  size_t offset;
  size_t size;
};

Field find(unsigned attribute, std::initializer_list<Field> fields) {
  for (const Field& field : fields) {
    if (field.attribute == attribute) return field;
  }
  invalidValue();
}

#define FIELD(attribute, member) {CUBLASLT_##attribute, offsetof(Contents, member), sizeof(decltype(Contents{}.member))}

Field fieldOf(cublasLtMatrixLayoutAttribute_t attribute) {
  using Contents = Layout;
  return find(attribute,
              {FIELD(MATRIX_LAYOUT_TYPE, type), FIELD(MATRIX_LAYOUT_ORDER, order), FIELD(MATRIX_LAYOUT_ROWS, rows),
               FIELD(MATRIX_LAYOUT_COLS, columns), FIELD(MATRIX_LAYOUT_LD, leadingDimension),
               FIELD(MATRIX_LAYOUT_BATCH_COUNT, batches), FIELD(MATRIX_LAYOUT_STRIDED_BATCH_OFFSET, batchStride),
               FIELD(MATRIX_LAYOUT_PLANE_OFFSET, planeOffset)});
}

Field fieldOf(cublasLtMatmulDescAttributes_t attribute) {
  using Contents = Matmul;
  return find(attribute, {FIELD(MATMUL_DESC_COMPUTE_TYPE, computeType),
                          FIELD(MATMUL_DESC_SCALE_TYPE, scaleType),
                          FIELD(MATMUL_DESC_POINTER_MODE, pointerMode),
                          FIELD(MATMUL_DESC_TRANSA, transA),
                          FIELD(MATMUL_DESC_TRANSB, transB),
                          FIELD(MATMUL_DESC_TRANSC, transC),
                          FIELD(MATMUL_DESC_FILL_MODE, fillMode),
                          FIELD(MATMUL_DESC_EPILOGUE, epilogue),
                          FIELD(MATMUL_DESC_BIAS_POINTER, bias),
                          FIELD(MATMUL_DESC_BIAS_BATCH_STRIDE, biasBatchStride),
                          FIELD(MATMUL_DESC_EPILOGUE_AUX_POINTER, aux),
                          FIELD(MATMUL_DESC_EPILOGUE_AUX_LD, auxLeadingDimension),
                          FIELD(MATMUL_DESC_EPILOGUE_AUX_BATCH_STRIDE, auxBatchStride),
                          FIELD(MATMUL_DESC_ALPHA_VECTOR_BATCH_STRIDE, alphaBatchStride),
                          FIELD(MATMUL_DESC_SM_COUNT_TARGET, smCountTarget),
                          FIELD(MATMUL_DESC_A_SCALE_POINTER, aScale),
                          FIELD(MATMUL_DESC_B_SCALE_POINTER, bScale),
                          FIELD(MATMUL_DESC_C_SCALE_POINTER, cScale),
                          FIELD(MATMUL_DESC_D_SCALE_POINTER, dScale),
                          FIELD(MATMUL_DESC_AMAX_D_POINTER, largestOfD),
                          FIELD(MATMUL_DESC_EPILOGUE_AUX_DATA_TYPE, auxType),
                          FIELD(MATMUL_DESC_EPILOGUE_AUX_SCALE_POINTER, auxScale),
                          FIELD(MATMUL_DESC_EPILOGUE_AUX_AMAX_POINTER, largestOfAux),
                          FIELD(MATMUL_DESC_FAST_ACCUM, fastAccumulation),
                          FIELD(MATMUL_DESC_BIAS_DATA_TYPE, biasType),
                          FIELD(MATMUL_DESC_A_SCALE_MODE, scaleModes[0]),
                          FIELD(MATMUL_DESC_B_SCALE_MODE, scaleModes[1]),
                          FIELD(MATMUL_DESC_C_SCALE_MODE, scaleModes[2]),
                          FIELD(MATMUL_DESC_D_SCALE_MODE, scaleModes[3]),
                          FIELD(MATMUL_DESC_EPILOGUE_AUX_SCALE_MODE, scaleModes[4]),
                          FIELD(MATMUL_DESC_D_OUT_SCALE_MODE, scaleModes[5]),
                          FIELD(MATMUL_DESC_D_OUT_SCALE_POINTER, blockScalesOfD),
                          FIELD(MATMUL_DESC_ATOMIC_SYNC_NUM_CHUNKS_D_ROWS, chunks[0]),
                          FIELD(MATMUL_DESC_ATOMIC_SYNC_NUM_CHUNKS_D_COLS, chunks[1]),
                          FIELD(MATMUL_DESC_ATOMIC_SYNC_IN_COUNTERS_POINTER, counters[0]),
                          FIELD(MATMUL_DESC_ATOMIC_SYNC_OUT_COUNTERS_POINTER, counters[1])});
}

Field fieldOf(cublasLtMatrixTransformDescAttributes_t attribute) {
  using Contents = Transform;
  return find(attribute, {FIELD(MATRIX_TRANSFORM_DESC_SCALE_TYPE, scaleType),
                          FIELD(MATRIX_TRANSFORM_DESC_POINTER_MODE, pointerMode),
                          FIELD(MATRIX_TRANSFORM_DESC_TRANSA, transA), FIELD(MATRIX_TRANSFORM_DESC_TRANSB, transB)});
}

Field fieldOf(cublasLtMatmulPreferenceAttributes_t attribute) {
  using Contents = Preference;
  return find(
      attribute,
      {FIELD(MATMUL_PREF_SEARCH_MODE, searchMode), FIELD(MATMUL_PREF_MAX_WORKSPACE_BYTES, workspaceBytes),
       FIELD(MATMUL_PREF_REDUCTION_SCHEME_MASK, reductionSchemes),
       FIELD(MATMUL_PREF_MIN_ALIGNMENT_A_BYTES, alignments[0]), FIELD(MATMUL_PREF_MIN_ALIGNMENT_B_BYTES, alignments[1]),
       FIELD(MATMUL_PREF_MIN_ALIGNMENT_C_BYTES, alignments[2]), FIELD(MATMUL_PREF_MIN_ALIGNMENT_D_BYTES, alignments[3]),
       FIELD(MATMUL_PREF_MAX_WAVES_COUNT, waves), FIELD(MATMUL_PREF_IMPL_MASK, implementations)});
}

Field fieldOf(cublasLtMatmulAlgoConfigAttributes_t attribute) {
  using Contents = Algorithm;
  return find(attribute,
              {FIELD(ALGO_CONFIG_ID, id), FIELD(ALGO_CONFIG_TILE_ID, tile), FIELD(ALGO_CONFIG_SPLITK_NUM, splits),
               FIELD(ALGO_CONFIG_REDUCTION_SCHEME, reductionScheme), FIELD(ALGO_CONFIG_CTA_SWIZZLING, swizzling),
               FIELD(ALGO_CONFIG_CUSTOM_OPTION, customOption), FIELD(ALGO_CONFIG_STAGES_ID, stages),
               FIELD(ALGO_CONFIG_INNER_SHAPE_ID, innerShape), FIELD(ALGO_CONFIG_CLUSTER_SHAPE_ID, clusterShape)});
}

void writeField(void* object, const Field& field, const void* value, size_t size) {
  require(object != nullptr && value != nullptr && size == field.size);
  std::memcpy(static_cast<char*>(object) + field.offset, value, size);
}

void readField(const void* object, const Field& field, void* value, size_t size, size_t* written) {
  require(object != nullptr && (size == 0 ? written != nullptr : value != nullptr && size == field.size));
  if (written != nullptr) *written = field.size;
  if (size != 0) std::memcpy(value, static_cast<const char*>(object) + field.offset, size);
}

template <class Opaque, class... Arguments>
cublasStatus_t create(Opaque** object, cublasStatus_t (*initialize)(Opaque*, Arguments...), Arguments... arguments) {
  return guarded([&] {
    require(object != nullptr);
    initialize(*object = new Opaque, arguments...);
  });
}

template <class Opaque, class... Arguments>
cublasStatus_t initializeIn(Opaque* object, size_t size, cublasStatus_t (*initialize)(Opaque*, Arguments...),
                            Arguments... arguments) {
  return size < sizeof(Opaque) ? CUBLAS_STATUS_ALLOC_FAILED : initialize(object, arguments...);
}

template <class Opaque>
cublasStatus_t destroy(Opaque* object) {
  delete object;
  return CUBLAS_STATUS_SUCCESS;
}

}  // namespace

cublasStatus_t cublasLtCreate(cublasLtHandle_t* handle) {
  cublasHandle_t made = nullptr;
  const cublasStatus_t status = cublasCreate_v2(handle != nullptr ? &made : nullptr);
  if (made != nullptr) *handle = reinterpret_cast<cublasLtHandle_t>(made);
  return status;
}
cublasStatus_t cublasLtDestroy(cublasLtHandle_t handle) {
  return cublasDestroy_v2(reinterpret_cast<cublasHandle_t>(handle));
}

size_t cublasLtGetVersion() { return CUBLAS_VERSION; }
size_t cublasLtGetCudartVersion() { return cublasGetCudartVersion(); }
cublasStatus_t cublasLtGetProperty(libraryPropertyType type, int* value) { return cublasGetProperty(type, value); }
const char* cublasLtGetStatusName(cublasStatus_t status) { return cublasGetStatusName(status); }
const char* cublasLtGetStatusString(cublasStatus_t status) { return cublasGetStatusString(status); }

cublasStatus_t cublasLtMatrixLayoutInit(cublasLtMatrixLayout_t object, cudaDataType type, uint64_t rows, uint64_t cols,
                                        int64_t ld) {
  const Layout layout{type, CUBLASLT_ORDER_COL, static_cast<int64_t>(rows), static_cast<int64_t>(cols), ld};
  return guarded([&] { fill(object, layout); });
}
cublasStatus_t cublasLtMatrixLayoutCreate(cublasLtMatrixLayout_t* object, cudaDataType type, uint64_t rows,
                                          uint64_t cols, int64_t ld) {
  return create(object, cublasLtMatrixLayoutInit, type, rows, cols, ld);
}
cublasStatus_t cublasLtMatrixLayoutDestroy(cublasLtMatrixLayout_t object) { return destroy(object); }

cublasStatus_t cublasLtMatmulDescInit(cublasLtMatmulDesc_t object, cublasComputeType_t computeType,
                                      cudaDataType scaleType) {
  return guarded([&] { fill(object, Matmul{computeType, scaleType}); });
}
cublasStatus_t cublasLtMatmulDescCreate(cublasLtMatmulDesc_t* object, cublasComputeType_t computeType,
                                        cudaDataType scaleType) {
  return create(object, cublasLtMatmulDescInit, computeType, scaleType);
}
cublasStatus_t cublasLtMatmulDescDestroy(cublasLtMatmulDesc_t object) { return destroy(object); }

cublasStatus_t cublasLtMatrixTransformDescInit(cublasLtMatrixTransformDesc_t object, cudaDataType scaleType) {
  return guarded([&] { fill(object, Transform{scaleType}); });
}
cublasStatus_t cublasLtMatrixTransformDescCreate(cublasLtMatrixTransformDesc_t* object, cudaDataType scaleType) {
  return create(object, cublasLtMatrixTransformDescInit, scaleType);
}
cublasStatus_t cublasLtMatrixTransformDescDestroy(cublasLtMatrixTransformDesc_t object) { return destroy(object); }

cublasStatus_t cublasLtMatmulPreferenceInit(cublasLtMatmulPreference_t object) {
  return guarded([&] { fill(object, Preference{}); });
}
cublasStatus_t cublasLtMatmulPreferenceCreate(cublasLtMatmulPreference_t* object) {
  return create(object, cublasLtMatmulPreferenceInit);
}
cublasStatus_t cublasLtMatmulPreferenceDestroy(cublasLtMatmulPreference_t object) { return destroy(object); }

cublasStatus_t cublasLtMatrixLayoutInit_internal(cublasLtMatrixLayout_t object, size_t size, cudaDataType type,
                                                 uint64_t rows, uint64_t cols, int64_t ld) {
  return initializeIn(object, size, cublasLtMatrixLayoutInit, type, rows, cols, ld);
}
cublasStatus_t cublasLtMatmulDescInit_internal(cublasLtMatmulDesc_t object, size_t size,
                                               cublasComputeType_t computeType, cudaDataType scaleType) {
  return initializeIn(object, size, cublasLtMatmulDescInit, computeType, scaleType);
}
cublasStatus_t cublasLtMatrixTransformDescInit_internal(cublasLtMatrixTransformDesc_t object, size_t size,
                                                        cudaDataType scaleType) {
  return initializeIn(object, size, cublasLtMatrixTransformDescInit, scaleType);
}
cublasStatus_t cublasLtMatmulPreferenceInit_internal(cublasLtMatmulPreference_t object, size_t size) {
  return initializeIn(object, size, cublasLtMatmulPreferenceInit);
}

// NOLINTBEGIN(bugprone-macro-parentheses)
#define DEFINE_ATTRIBUTES(name, qualifier, Object, Attribute)                                                \
  cublasStatus_t name##SetAttribute(Object* object, Attribute attribute, const void* value, size_t size) {   \
    return guarded([&] { writeField(object, fieldOf(attribute), value, size); });                            \
  }                                                                                                          \
  cublasStatus_t name##GetAttribute(qualifier Object* object, Attribute attribute, void* value, size_t size, \
                                    size_t* written) {                                                       \
    return guarded([&] { readField(object, fieldOf(attribute), value, size, written); });                    \
  }
// NOLINTEND(bugprone-macro-parentheses)
__BLAS_LT_WITH_ATTRIBUTES(DEFINE_ATTRIBUTES)
