// Handles, their settings, and what the library says of itself.
#include "runtime/libraries/blas/entry.h"
#include "runtime/libraries/blas/scratch_matrix.h"
#include "runtime/libraries/common/status_text.h"

using namespace cocl::blas;

namespace {

template <class T>
cublasStatus_t set(cublasHandle_t handle, T Handle::* setting, T value, bool valid) {
  return guarded([&] {
    Handle& context = initialized(handle);
    require(valid);
    context.*setting = value;
  });
}

template <class T>
cublasStatus_t get(cublasHandle_t handle, T Handle::* setting, T* value) {
  return guarded([&] { at(value) = initialized(handle).*setting; });
}

using StatusText = cocl::library::StatusText<cublasStatus_t>;

StatusText textOf(cublasStatus_t status) {
#define STATUS(name, meaning)                             \
  {                                                       \
    CUBLAS_STATUS_##name, "CUBLAS_STATUS_" #name, meaning \
  }
  static constexpr StatusText kTexts[] = {STATUS(SUCCESS, "success"),
                                          STATUS(NOT_INITIALIZED, "the library is not initialized"),
                                          STATUS(ALLOC_FAILED, "out of memory"),
                                          STATUS(INVALID_VALUE, "an argument is invalid"),
                                          STATUS(ARCH_MISMATCH, "the device lacks a feature"),
                                          STATUS(MAPPING_ERROR, "device memory could not be accessed"),
                                          STATUS(EXECUTION_FAILED, "the work could not be run on the device"),
                                          STATUS(INTERNAL_ERROR, "internal error"),
                                          STATUS(NOT_SUPPORTED, "not supported"),
                                          STATUS(LICENSE_ERROR, "license error")};
#undef STATUS
  return findText(kTexts, status);
}

}  // namespace

cublasStatus_t cublasCreate_v2(cublasHandle_t* handle) {
  if (guarded(currentDevice) != CUBLAS_STATUS_SUCCESS) return CUBLAS_STATUS_NOT_INITIALIZED;
  return guarded([&] {
    require(handle != nullptr);
    *handle = new Handle;
  });
}

cublasStatus_t cublasDestroy_v2(cublasHandle_t handle) {
  if (handle == nullptr) return CUBLAS_STATUS_NOT_INITIALIZED;
  delete handle;
  cocl::library::releaseScratch();
  return CUBLAS_STATUS_SUCCESS;
}

cublasStatus_t cublasGetVersion_v2(cublasHandle_t /*handle*/, int* version) {
  return guarded([&] { at(version) = CUBLAS_VERSION; });
}

cublasStatus_t cublasGetProperty(libraryPropertyType type, int* value) {
  return guarded([&] {
    constexpr int kParts[] = {CUBLAS_VER_MAJOR, CUBLAS_VER_MINOR, CUBLAS_VER_PATCH};
    require(static_cast<unsigned>(type) <= PATCH_LEVEL);
    at(value) = kParts[type];
  });
}

size_t cublasGetCudartVersion() { return CUDART_VERSION; }
const char* cublasGetStatusName(cublasStatus_t status) { return textOf(status).name; }
const char* cublasGetStatusString(cublasStatus_t status) { return textOf(status).meaning; }

void cublasXerbla(const char* routine, int parameter) {
  guarded([&] {
    require(routine != nullptr);
    cocl::library::report("cuBLAS", ": ", "parameter " + std::to_string(parameter) + " of " + routine + " is invalid");
  });
}

// Scratch memory comes from a pool instead, which also serves captured streams.
cublasStatus_t cublasSetWorkspace_v2(cublasHandle_t handle, void* workspace, size_t /*bytes*/) {
  return guarded([&] {
    initialized(handle);
    require(reinterpret_cast<uintptr_t>(workspace) % 256 == 0);
  });
}

cublasStatus_t cublasSetStream_v2(cublasHandle_t handle, cudaStream_t stream) {
  return set(handle, &Handle::stream, stream, true);
}
cublasStatus_t cublasGetStream_v2(cublasHandle_t handle, cudaStream_t* stream) {
  return get(handle, &Handle::stream, stream);
}

cublasStatus_t cublasSetPointerMode_v2(cublasHandle_t handle, cublasPointerMode_t mode) {
  return set(handle, &Handle::pointerMode, mode, static_cast<unsigned>(mode) <= CUBLAS_POINTER_MODE_DEVICE);
}
cublasStatus_t cublasGetPointerMode_v2(cublasHandle_t handle, cublasPointerMode_t* mode) {
  return get(handle, &Handle::pointerMode, mode);
}

cublasStatus_t cublasSetAtomicsMode(cublasHandle_t handle, cublasAtomicsMode_t mode) {
  return set(handle, &Handle::atomicsMode, mode, static_cast<unsigned>(mode) <= CUBLAS_ATOMICS_ALLOWED);
}
cublasStatus_t cublasGetAtomicsMode(cublasHandle_t handle, cublasAtomicsMode_t* mode) {
  return get(handle, &Handle::atomicsMode, mode);
}

cublasStatus_t cublasSetMathMode(cublasHandle_t handle, cublasMath_t mode) {
  const unsigned kind = mode & ~unsigned{CUBLAS_MATH_DISALLOW_REDUCED_PRECISION_REDUCTION};
  return set(handle, &Handle::mathMode, mode, kind <= CUBLAS_TF32_TENSOR_OP_MATH);
}
cublasStatus_t cublasGetMathMode(cublasHandle_t handle, cublasMath_t* mode) {
  return get(handle, &Handle::mathMode, mode);
}

cublasStatus_t cublasSetSmCountTarget(cublasHandle_t handle, int count) {
  return set(handle, &Handle::smCountTarget, count, count >= 0);
}
cublasStatus_t cublasGetSmCountTarget(cublasHandle_t handle, int* count) {
  return get(handle, &Handle::smCountTarget, count);
}
