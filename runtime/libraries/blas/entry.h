// The edge of the library: handles, cuBLAS's conventions for operands, and the macros that define its routines.
#pragma once

#include <cublas_api.h>

#include "runtime/libraries/blas/matrix.h"
#include "runtime/libraries/blas/product/plan.h"
#include "runtime/libraries/blas/status.h"
#include "runtime/libraries/common/edge.h"

template <>
struct cocl::library::Edge<cublasStatus_t> {
  static constexpr std::string_view kName = "cuBLAS";
  static constexpr cublasStatus_t kSuccess = CUBLAS_STATUS_SUCCESS;
  static constexpr cublasStatus_t kOutOfMemory = CUBLAS_STATUS_ALLOC_FAILED;
  static constexpr cublasStatus_t kInternalError = CUBLAS_STATUS_INTERNAL_ERROR;
  static constexpr cublasStatus_t kInvalidValue = CUBLAS_STATUS_INVALID_VALUE;
  static constexpr cublasStatus_t kNotSupported = CUBLAS_STATUS_NOT_SUPPORTED;
  static constexpr cublasStatus_t kExecutionFailed = CUBLAS_STATUS_EXECUTION_FAILED;
};

// Also what a cuBLASLt handle points to, since a program may pass this one for it.
struct cublasContext {
  cudaStream_t stream = nullptr;
  cublasPointerMode_t pointerMode = CUBLAS_POINTER_MODE_HOST;
  cublasAtomicsMode_t atomicsMode = CUBLAS_ATOMICS_NOT_ALLOWED;
  cublasMath_t mathMode = CUBLAS_DEFAULT_MATH;
  int smCountTarget = 0;

  [[nodiscard]] bool scalarsOnDevice() const { return pointerMode == CUBLAS_POINTER_MODE_DEVICE; }
  // Of a product of floats. The compute type may ask for TF32 or forbid it, and otherwise the math mode decides.
  [[nodiscard]] cocl::blas::Precision precision(cublasComputeType_t compute = CUBLAS_COMPUTE_32F) const;
};

namespace cocl::blas {

using Handle = cublasContext;

[[noreturn]] void fail(cublasStatus_t status);

cublasStatus_t guarded(const auto& body) noexcept { return library::guarded<cublasStatus_t>(body); }

template <class Context>
Context& initialized(Context* handle) {
  if (handle == nullptr) fail(CUBLAS_STATUS_NOT_INITIALIZED);
  return *handle;
}

constexpr cudaDataType typeOf(const float*) { return CUDA_R_32F; }
constexpr cudaDataType typeOf(const double*) { return CUDA_R_64F; }
constexpr cudaDataType typeOf(const cuComplex*) { return CUDA_C_32F; }
constexpr cudaDataType typeOf(const cuDoubleComplex*) { return CUDA_C_64F; }
constexpr cudaDataType typeOf(const __half*) { return CUDA_R_16F; }
constexpr cudaDataType typeOf(const __nv_bfloat16*) { return CUDA_R_16BF; }
constexpr cudaDataType typeOf(const int*) { return CUDA_R_32I; }
constexpr cudaDataType typeOf(const int64_t*) { return CUDA_R_64I; }

// A pointer argument with its element type as a value, so that one function serves S, D, C and Z.
struct Typed {
  template <class T>
  Typed(const T* elements) : Typed(elements, typeOf(elements)) {}
  template <class T>
  Typed(T* const* pointers) : Typed(pointers, typeOf(static_cast<T*>(nullptr)), true) {}
  Typed(const void* address, cudaDataType elementType, bool isArrayOfPointers = false)
      : data(const_cast<void*>(address)), type(elementType), indirect(isArrayOfPointers) {}

  [[nodiscard]] Typed advanced(int64_t count) const {
    require(data != nullptr);
    return {static_cast<char*>(data) + count * (indirect ? int64_t{sizeof(void*)} : bytesOf(type)), type, indirect};
  }

  void* data;
  cudaDataType type;
  bool indirect;
};

// Each of these checks its arguments.
Scalar scalarOf(bool onDevice, Typed number);
inline Scalar scalarOf(const Handle& handle, Typed number) { return scalarOf(handle.scalarsOnDevice(), number); }
// A negative increment goes backwards from the end.
Matrix vectorOf(Typed x, int64_t length, int64_t increment);
Matrix matrixOf(Typed a, int64_t rows, int64_t columns, int64_t leadingDimension);
// The sizes are those after the operation.
Matrix matrixOf(cublasOperation_t operation, Typed a, int64_t rows, int64_t columns, int64_t leadingDimension);
Matrix apply(cublasOperation_t operation, const Matrix& matrix);
bool isUpper(cublasFillMode_t uplo);
bool isLeft(cublasSideMode_t side);
// `stored` is a triangle.
Matrix triangularOperand(const Matrix& stored, cublasOperation_t operation, cublasDiagType_t diagonal);

// The type of alpha and beta in a product of these types. Refuses the combinations that cuBLAS does not have.
cudaDataType scaleTypeOf(cublasComputeType_t compute, cudaDataType a, cudaDataType b, cudaDataType c);

}  // namespace cocl::blas

// For the tables of cocl/cublas_routines.h. A routine calls the function that is named like its stem.
#define BLAS_ENTRY(name, function, parameters)                                                        \
  cublasStatus_t name(cublasHandle_t handle __BLAS_PARAMETERS(parameters)) {                          \
    return cocl::blas::guarded(                                                                       \
        [&] { cocl::blas::function(cocl::blas::initialized(handle) __BLAS_ARGUMENTS(parameters)); }); \
  }
#define BLAS_DEFINE(prefix, stem, parameters) BLAS_ENTRY(prefix##stem, stem, parameters)
#define BLAS_DEFINE_V2(prefix, stem, parameters) BLAS_ENTRY(prefix##stem##_v2, stem, parameters)
#define BLAS_DEFINE_64(prefix, stem, parameters) BLAS_ENTRY(prefix##stem##_64, stem, parameters)
#define BLAS_DEFINE_V2_64(prefix, stem, parameters) BLAS_ENTRY(prefix##stem##_v2_64, stem, parameters)
#define BLAS_DEFINE_BOTH_WIDTHS(table) \
  table(BLAS_DEFINE_V2, BLAS_DEFINE, int) table(BLAS_DEFINE_V2_64, BLAS_DEFINE_64, int64_t)
