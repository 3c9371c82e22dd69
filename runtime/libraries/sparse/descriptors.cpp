// The descriptor of the routines that are named by type.
#include "runtime/libraries/sparse/entry.h"

struct cusparseMatDescr {
  cusparseMatrixType_t type = CUSPARSE_MATRIX_TYPE_GENERAL;
  cusparseFillMode_t fill = CUSPARSE_FILL_MODE_LOWER;
  cusparseDiagType_t diagonal = CUSPARSE_DIAG_TYPE_NON_UNIT;
  cusparseIndexBase_t base = CUSPARSE_INDEX_BASE_ZERO;
};

using namespace cocl::sparse;

// The getters cannot fail, so a null descriptor has the defaults.
#define PROPERTY(Name, Enum, member, last)                                           \
  cusparseStatus_t cusparseSetMat##Name(cusparseMatDescr_t descriptor, Enum value) { \
    return guarded([&] {                                                             \
      requireBetween(Enum{}, value, last);                                           \
      at(descriptor).member = value;                                                 \
    });                                                                              \
  }                                                                                  \
  Enum cusparseGetMat##Name(cusparseMatDescr_t descriptor) {                         \
    return descriptor != nullptr ? descriptor->member : Enum{};                      \
  }
PROPERTY(Type, cusparseMatrixType_t, type, CUSPARSE_MATRIX_TYPE_TRIANGULAR)
PROPERTY(FillMode, cusparseFillMode_t, fill, CUSPARSE_FILL_MODE_UPPER)
PROPERTY(DiagType, cusparseDiagType_t, diagonal, CUSPARSE_DIAG_TYPE_UNIT)
PROPERTY(IndexBase, cusparseIndexBase_t, base, CUSPARSE_INDEX_BASE_ZERO)
