// Handles, their settings, and what the library says of itself.
#include "runtime/libraries/common/device.h"
#include "runtime/libraries/common/status_text.h"
#include "runtime/libraries/sparse/api/entry.h"

using namespace cocl::sparse;

namespace {

using StatusText = cocl::library::StatusText<cusparseStatus_t>;

StatusText textOf(cusparseStatus_t status) {
#define STATUS(name, meaning)                                 \
  {                                                           \
    CUSPARSE_STATUS_##name, "CUSPARSE_STATUS_" #name, meaning \
  }
  static constexpr StatusText kTexts[] = {STATUS(SUCCESS, "success"),
                                          STATUS(NOT_INITIALIZED, "the library is not initialized"),
                                          STATUS(ALLOC_FAILED, "out of memory"),
                                          STATUS(INVALID_VALUE, "an argument is invalid"),
                                          STATUS(ARCH_MISMATCH, "the device lacks a feature"),
                                          STATUS(MAPPING_ERROR, "device memory could not be accessed"),
                                          STATUS(EXECUTION_FAILED, "the work could not be run on the device"),
                                          STATUS(INTERNAL_ERROR, "internal error"),
                                          STATUS(MATRIX_TYPE_NOT_SUPPORTED, "the type of matrix is not supported"),
                                          STATUS(ZERO_PIVOT, "a pivot is zero"),
                                          STATUS(NOT_SUPPORTED, "not supported"),
                                          STATUS(INSUFFICIENT_RESOURCES, "the result is too large")};
#undef STATUS
  return findText(kTexts, status);
}

}  // namespace

cusparseStatus_t cusparseCreate(cusparseHandle_t* handle) {
  if (guarded(cocl::library::currentDevice) != CUSPARSE_STATUS_SUCCESS) return CUSPARSE_STATUS_NOT_INITIALIZED;
  return guarded([&] {
    require(handle != nullptr);
    *handle = new Handle;
  });
}

cusparseStatus_t cusparseDestroy(cusparseHandle_t handle) {
  if (handle == nullptr) return CUSPARSE_STATUS_INVALID_VALUE;
  delete handle;
  cocl::library::releaseScratch();
  return CUSPARSE_STATUS_SUCCESS;
}

cusparseStatus_t cusparseGetVersion(cusparseHandle_t /*handle*/, int* version) {
  return guarded([&] { at(version) = CUSPARSE_VERSION; });
}

cusparseStatus_t cusparseGetProperty(libraryPropertyType type, int* value) {
  return guarded([&] {
    constexpr int kParts[] = {CUSPARSE_VER_MAJOR, CUSPARSE_VER_MINOR, CUSPARSE_VER_PATCH};
    requireBetween(MAJOR_VERSION, type, PATCH_LEVEL);
    at(value) = kParts[type];
  });
}

const char* cusparseGetErrorName(cusparseStatus_t status) { return textOf(status).name; }
const char* cusparseGetErrorString(cusparseStatus_t status) { return textOf(status).meaning; }

cusparseStatus_t cusparseSetStream(cusparseHandle_t handle, cudaStream_t stream) {
  return guarded([&] { at(handle).stream = stream; });
}

cusparseStatus_t cusparseGetStream(cusparseHandle_t handle, cudaStream_t* stream) {
  return guarded([&] { at(stream) = at(handle).stream; });
}

cusparseStatus_t cusparseSetPointerMode(cusparseHandle_t handle, cusparsePointerMode_t mode) {
  return guarded([&] {
    requireBetween(CUSPARSE_POINTER_MODE_HOST, mode, CUSPARSE_POINTER_MODE_DEVICE);
    at(handle).pointerMode = mode;
  });
}

cusparseStatus_t cusparseGetPointerMode(cusparseHandle_t handle, cusparsePointerMode_t* mode) {
  return guarded([&] { at(mode) = at(handle).pointerMode; });
}
