// The edge of the library: handles, and the macros that define its routines.
#pragma once

#include <cusparse.h>

#include <tuple>
#include <type_traits>

#include "runtime/libraries/blas/entry.h"

template <>
struct cocl::library::Edge<cusparseStatus_t> {
  static constexpr std::string_view kName = "cuSPARSE";
  static constexpr cusparseStatus_t kSuccess = CUSPARSE_STATUS_SUCCESS;
  static constexpr cusparseStatus_t kOutOfMemory = CUSPARSE_STATUS_ALLOC_FAILED;
  static constexpr cusparseStatus_t kInternalError = CUSPARSE_STATUS_INTERNAL_ERROR;
  static constexpr cusparseStatus_t kInvalidValue = CUSPARSE_STATUS_INVALID_VALUE;
  static constexpr cusparseStatus_t kNotSupported = CUSPARSE_STATUS_NOT_SUPPORTED;
  static constexpr cusparseStatus_t kExecutionFailed = CUSPARSE_STATUS_EXECUTION_FAILED;
};

struct cusparseContext {
  cudaStream_t stream = nullptr;
  cusparsePointerMode_t pointerMode = CUSPARSE_POINTER_MODE_HOST;

  [[nodiscard]] bool scalarsOnDevice() const { return pointerMode == CUSPARSE_POINTER_MODE_DEVICE; }
};

namespace cocl::sparse {

using blas::Typed;
using library::at;
using library::require;
using library::unsupported;
using Handle = cusparseContext;

cusparseStatus_t guarded(const auto& body) noexcept { return library::guarded<cusparseStatus_t>(body); }

// Programs may pass any integer for an enum.
template <class Enum>
void requireBetween(Enum first, Enum value, Enum last) {
  require(static_cast<int>(first) <= static_cast<int>(value) && static_cast<int>(value) <= static_cast<int>(last));
}

inline blas::Scalar scalarOf(const Handle& handle, Typed number) {
  return blas::scalarOf(handle.scalarsOnDevice(), number);
}

// No routine uses the caller's buffer. The size is not zero, since several take a null buffer as a query for its size.
inline constexpr int kBufferBytes = 128;

// Serves every query whose last argument takes a buffer's size.
void bufferSize(const Handle& /*handle*/, auto... arguments) {
  at(std::get<sizeof...(arguments) - 1>(std::tuple(arguments...))) = kBufferBytes;
}

}  // namespace cocl::sparse

// For the tables of cocl/cusparse_routines.h.
#define SPARSE_DEFINE(name, function, parameters)                                                 \
  cusparseStatus_t name(cusparseHandle_t handle __BLAS_PARAMETERS(parameters)) {                  \
    return cocl::sparse::guarded(                                                                 \
        [&] { cocl::sparse::function(cocl::library::at(handle) __BLAS_ARGUMENTS(parameters)); }); \
  }

#define SPARSE_DEFINE_OBJECT(create, destroy, Object)          \
  cusparseStatus_t create(std::add_pointer_t<Object> object) { \
    return cocl::sparse::guarded([&] {                         \
      cocl::library::require(object != nullptr);               \
      *object = new std::remove_pointer_t<Object>;             \
    });                                                        \
  }                                                            \
  cusparseStatus_t destroy(Object object) {                    \
    return cocl::sparse::guarded([&] { delete object; });      \
  }
