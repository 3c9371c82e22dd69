// Makes, reads and changes the descriptors of matrices and vectors.
#include "runtime/libraries/sparse/api/descriptors.h"

#include <cstring>

using namespace cocl::sparse;

namespace {

Indices indicesOf(const void* data, cusparseIndexType_t type, cusparseIndexBase_t base) {
  requireBetween(CUSPARSE_INDEX_16U, type, CUSPARSE_INDEX_64I);
  if (type == CUSPARSE_INDEX_16U) unsupported("indices of 16 bits");
  return {const_cast<void*>(data), type == CUSPARSE_INDEX_64I, baseOf(base)};
}

cusparseIndexType_t typeOf(Indices indices) { return indices.wide ? CUSPARSE_INDEX_64I : CUSPARSE_INDEX_32I; }
cusparseIndexBase_t baseOf(Indices indices) { return static_cast<cusparseIndexBase_t>(indices.base); }

bool isByColumn(cusparseOrder_t order) {
  requireBetween(CUSPARSE_ORDER_COL, order, CUSPARSE_ORDER_ROW);
  return order == CUSPARSE_ORDER_COL;
}

// Stores each value through the pointer that follows it.
template <class Value, class Out, class... Rest>
void give(const Value& value, Out* out, const Rest&... rest) {
  at(out) = value;
  if constexpr (sizeof...(rest) > 0) give(rest...);
}

template <class Object>
cusparseStatus_t create(Object** out, const auto& make) {
  return guarded([&] {
    require(out != nullptr);
    *out = new Object(make());
  });
}

cusparseStatus_t with(auto* descriptor, const auto& body) {
  return guarded([&] { body(at(descriptor).matrix); });
}

cusparseStatus_t with(cusparseFormat_t format, auto* descriptor, const auto& body) {
  return guarded([&] {
    require(at(descriptor).format == format);
    body(descriptor->matrix);
  });
}

struct SparseArguments {
  int64_t rows, columns, nnz;
  const void *offsets, *indices, *values;
  cusparseIndexType_t offsetType, indexType;
  cusparseIndexBase_t base;
  cudaDataType type;

  [[nodiscard]] SparseMatrix as(Format format) const {
    require(rows >= 0 && columns >= 0 && nnz >= 0);
    return {.format = format,
            .rows = rows,
            .columns = columns,
            .stored = nnz,
            .offsets = indicesOf(offsets, offsetType, base),
            .indices = indicesOf(indices, indexType, base),
            .values = const_cast<void*>(values),
            .type = checkedType(type)};
  }
};

cusparseSpMatDescr compressed(cusparseFormat_t format, SparseArguments arguments) {
  if (format == CUSPARSE_FORMAT_CSR) return {arguments.as(Format::Csr), format, arguments.nnz};
  std::swap(arguments.rows, arguments.columns);
  return {arguments.as(Format::Csr).transpose(), format, arguments.nnz};
}

cusparseSpMatDescr blockedEll(const SparseArguments& arguments, int64_t blockSize, int64_t ellColumns) {
  SparseMatrix a = arguments.as(Format::BlockedEll);
  require(blockSize > 0 && ellColumns >= 0 && ellColumns <= a.columns);
  require(a.rows % blockSize == 0 && a.columns % blockSize == 0 && ellColumns % blockSize == 0);
  a.blockHeight = a.blockWidth = blockSize;
  a.blocksInRow = ellColumns / blockSize;
  a.stored = a.blockRows() * a.blocksInRow;
  return {a, CUSPARSE_FORMAT_BLOCKED_ELL, a.places()};
}

cusparseSpMatDescr slicedEll(const SparseArguments& arguments, int64_t storedValues, int64_t sliceSize) {
  SparseMatrix a = arguments.as(Format::SlicedEll);
  require(sliceSize > 0 && storedValues >= arguments.nnz);
  a.blockHeight = sliceSize, a.stored = storedValues;
  return {a, CUSPARSE_FORMAT_SLICED_ELLPACK, arguments.nnz};
}

cusparseDnMatDescr dense(int64_t rows, int64_t columns, int64_t ld, Typed values, cusparseOrder_t order) {
  const bool byColumn = isByColumn(order);
  require(rows >= 0 && columns >= 0 && ld >= (byColumn ? rows : columns));
  return {{.data = values.data,
           .type = checkedType(values.type),
           .rows = rows,
           .columns = columns,
           .rowStep = byColumn ? 1 : ld,
           .columnStep = byColumn ? ld : 1},
          order};
}

cusparseStatus_t setPointers(cusparseFormat_t format, cusparseSpMatDescr_t matrix, void* offsets, void* indices,
                             void* values) {
  return with(format, matrix,
              [&](SparseMatrix& a) { a.offsets.data = offsets, a.indices.data = indices, a.values = values; });
}

void setBatch(SparseMatrix& a, int count, int64_t offsetStep, int64_t indexStep, int64_t valueStep) {
  require(count > 0 && offsetStep >= 0 && indexStep >= 0 && valueStep >= 0);
  a.batches = count, a.offsetStep = offsetStep, a.indexStep = indexStep, a.valueStep = valueStep;
}

// Both attributes are enums with the values 0 and 1.
void requireAttribute(cusparseSpMatAttribute_t attribute, const void* data, size_t bytes) {
  requireBetween(CUSPARSE_SPMAT_FILL_MODE, attribute, CUSPARSE_SPMAT_DIAG_TYPE);
  require(data != nullptr && bytes == sizeof(int));
}

}  // namespace

SPARSE_DEFINE_OBJECT(cusparseCreateMatDescr, cusparseDestroyMatDescr, cusparseMatDescr_t)

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types.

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
PROPERTY(IndexBase, cusparseIndexBase_t, base, CUSPARSE_INDEX_BASE_ONE)

// clang-format off
#define VALUES(Const, Void, Kind, member) \
  cusparseStatus_t cusparse##Const##Kind##GetValues(cusparse##Const##Kind##Descr_t descriptor, Void** values) { \
    return with(descriptor, [&](const auto& a) { at(values) = a.member; }); \
  }

#define COMPRESSED(Const, Void, Name, format) \
  cusparseStatus_t cusparseCreate##Const##Name(cusparse##Const##SpMatDescr_t* matrix, int64_t rows, int64_t columns, \
      int64_t nnz, Void* offsets, Void* indices, Void* values, cusparseIndexType_t offsetType, \
      cusparseIndexType_t indexType, cusparseIndexBase_t base, cudaDataType type) { \
    return create(matrix, [&] { \
      return compressed(format, {rows, columns, nnz, offsets, indices, values, offsetType, indexType, base, type}); \
    }); \
  } \
  cusparseStatus_t cusparse##Const##Name##Get(cusparse##Const##SpMatDescr_t matrix, int64_t* rows, int64_t* columns, \
      int64_t* nnz, Void** offsets, Void** indices, Void** values, cusparseIndexType_t* offsetType, \
      cusparseIndexType_t* indexType, cusparseIndexBase_t* base, cudaDataType* type) { \
    return with(format, matrix, [&](const SparseMatrix& a) { \
      give(a.height(), rows, a.width(), columns, a.stored, nnz, a.offsets.data, offsets, a.indices.data, indices, \
           a.values, values, typeOf(a.offsets), offsetType, typeOf(a.indices), indexType, baseOf(a.indices), base, \
           a.type, type); \
    }); \
  }

#define VECTORS_AND_DENSE(Const, Void) \
  cusparseStatus_t cusparseCreate##Const##SpVec(cusparse##Const##SpVecDescr_t* vector, int64_t size, int64_t nnz, \
      Void* indices, Void* values, cusparseIndexType_t indexType, cusparseIndexBase_t base, cudaDataType type) { \
    return create(vector, [&] { \
      require(nnz <= size); \
      const SparseArguments arguments{1, size, nnz, nullptr, indices, values, indexType, indexType, base, type}; \
      return cusparseSpVecDescr{arguments.as(Format::Csr)}; \
    }); \
  } \
  cusparseStatus_t cusparse##Const##SpVecGet(cusparse##Const##SpVecDescr_t vector, int64_t* size, int64_t* nnz, \
      Void** indices, Void** values, cusparseIndexType_t* indexType, cusparseIndexBase_t* base, cudaDataType* type) { \
    return with(vector, [&](const SparseMatrix& x) { \
      give(x.columns, size, x.stored, nnz, x.indices.data, indices, x.values, values, typeOf(x.indices), indexType, \
           baseOf(x.indices), base, x.type, type); \
    }); \
  } \
  cusparseStatus_t cusparseCreate##Const##DnVec(cusparse##Const##DnVecDescr_t* vector, int64_t size, Void* values, \
      cudaDataType type) { \
    return create(vector, [&] { \
      return cusparseDnVecDescr{dense(size, 1, size, {values, type}, CUSPARSE_ORDER_COL).matrix}; \
    }); \
  } \
  cusparseStatus_t cusparse##Const##DnVecGet(cusparse##Const##DnVecDescr_t vector, int64_t* size, Void** values, \
      cudaDataType* type) { \
    return with(vector, [&](const Matrix& x) { give(x.rows, size, x.data, values, x.type, type); }); \
  } \
  cusparseStatus_t cusparseCreate##Const##DnMat(cusparse##Const##DnMatDescr_t* matrix, int64_t rows, int64_t columns, \
      int64_t ld, Void* values, cudaDataType type, cusparseOrder_t order) { \
    return create(matrix, [&] { return dense(rows, columns, ld, {values, type}, order); }); \
  } \
  cusparseStatus_t cusparse##Const##DnMatGet(cusparse##Const##DnMatDescr_t matrix, int64_t* rows, int64_t* columns, \
      int64_t* ld, Void** values, cudaDataType* type, cusparseOrder_t* order) { \
    return with(matrix, [&](const Matrix& a) { \
      give(a.rows, rows, a.columns, columns, isByColumn(matrix->order) ? a.columnStep : a.rowStep, ld, a.data, values, \
           a.type, type, matrix->order, order); \
    }); \
  } \
  VALUES(Const, Void, SpVec, values) VALUES(Const, Void, DnVec, data) VALUES(Const, Void, DnMat, data)

#define SPARSE_MATRICES(Const, Void) \
  COMPRESSED(Const, Void, Csr, CUSPARSE_FORMAT_CSR) \
  COMPRESSED(Const, Void, Csc, CUSPARSE_FORMAT_CSC) \
  cusparseStatus_t cusparseCreate##Const##Coo(cusparse##Const##SpMatDescr_t* matrix, int64_t rows, int64_t columns, \
      int64_t nnz, Void* rowIndices, Void* columnIndices, Void* values, cusparseIndexType_t indexType, \
      cusparseIndexBase_t base, cudaDataType type) { \
    return create(matrix, [&] { \
      const SparseArguments arguments{rows, columns, nnz, rowIndices, columnIndices, values, indexType, indexType, base, \
                                      type}; \
      return cusparseSpMatDescr{arguments.as(Format::Coo), CUSPARSE_FORMAT_COO, nnz}; \
    }); \
  } \
  cusparseStatus_t cusparse##Const##CooGet(cusparse##Const##SpMatDescr_t matrix, int64_t* rows, int64_t* columns, \
      int64_t* nnz, Void** rowIndices, Void** columnIndices, Void** values, cusparseIndexType_t* indexType, \
      cusparseIndexBase_t* base, cudaDataType* type) { \
    return with(CUSPARSE_FORMAT_COO, matrix, [&](const SparseMatrix& a) { \
      give(a.rows, rows, a.columns, columns, a.stored, nnz, a.offsets.data, rowIndices, a.indices.data, columnIndices, \
           a.values, values, typeOf(a.indices), indexType, baseOf(a.indices), base, a.type, type); \
    }); \
  } \
  cusparseStatus_t cusparseCreate##Const##Bsr(cusparse##Const##SpMatDescr_t* matrix, int64_t blockRows, \
      int64_t blockColumns, int64_t blocks, int64_t blockHeight, int64_t blockWidth, Void* offsets, Void* indices, \
      Void* values, cusparseIndexType_t offsetType, cusparseIndexType_t indexType, cusparseIndexBase_t base, \
      cudaDataType type, cusparseOrder_t order) { \
    return create(matrix, [&] { \
      const SparseArguments arguments{blockRows, blockColumns, blocks, offsets, indices, values, offsetType, indexType, \
                                      base, type}; \
      const auto direction = isByColumn(order) ? CUSPARSE_DIRECTION_COLUMN : CUSPARSE_DIRECTION_ROW; \
      return cusparseSpMatDescr{bsrOf(arguments.as(Format::Csr), blockHeight, blockWidth, direction), \
                                CUSPARSE_FORMAT_BSR, blocks}; \
    }); \
  } \
  cusparseStatus_t cusparseCreate##Const##BlockedEll(cusparse##Const##SpMatDescr_t* matrix, int64_t rows, \
      int64_t columns, int64_t blockSize, int64_t ellColumns, Void* indices, Void* values, \
      cusparseIndexType_t indexType, cusparseIndexBase_t base, cudaDataType type) { \
    return create(matrix, [&] { \
      return blockedEll({rows, columns, 0, nullptr, indices, values, indexType, indexType, base, type}, blockSize, \
                        ellColumns); \
    }); \
  } \
  cusparseStatus_t cusparse##Const##BlockedEllGet(cusparse##Const##SpMatDescr_t matrix, int64_t* rows, int64_t* columns, \
      int64_t* blockSize, int64_t* ellColumns, Void** indices, Void** values, cusparseIndexType_t* indexType, \
      cusparseIndexBase_t* base, cudaDataType* type) { \
    return with(CUSPARSE_FORMAT_BLOCKED_ELL, matrix, [&](const SparseMatrix& a) { \
      give(a.rows, rows, a.columns, columns, a.blockWidth, blockSize, a.blocksInRow * a.blockWidth, ellColumns, \
           a.indices.data, indices, a.values, values, typeOf(a.indices), indexType, baseOf(a.indices), base, a.type, type); \
    }); \
  } \
  cusparseStatus_t cusparseCreate##Const##SlicedEll(cusparse##Const##SpMatDescr_t* matrix, int64_t rows, int64_t columns, \
      int64_t nnz, int64_t storedValues, int64_t sliceSize, Void* offsets, Void* indices, Void* values, \
      cusparseIndexType_t offsetType, cusparseIndexType_t indexType, cusparseIndexBase_t base, cudaDataType type) { \
    return create(matrix, [&] { \
      return slicedEll({rows, columns, nnz, offsets, indices, values, offsetType, indexType, base, type}, storedValues, \
                       sliceSize); \
    }); \
  } \
  VALUES(Const, Void, SpMat, values)

#define ALIKE(Kind, member) \
  cusparseStatus_t cusparseDestroy##Kind(cusparseConst##Kind##Descr_t descriptor) { \
    return guarded([&] { delete descriptor; }); \
  } \
  cusparseStatus_t cusparse##Kind##SetValues(cusparse##Kind##Descr_t descriptor, void* values) { \
    return with(descriptor, [&](auto& a) { a.member = values; }); \
  }
// NOLINTEND(bugprone-macro-parentheses)

VECTORS_AND_DENSE(, void) VECTORS_AND_DENSE(Const, const void)
SPARSE_MATRICES(, void) SPARSE_MATRICES(Const, const void)
ALIKE(SpVec, values) ALIKE(SpMat, values) ALIKE(DnVec, data) ALIKE(DnMat, data)

cusparseStatus_t cusparseSpVecGetIndexBase(cusparseConstSpVecDescr_t vector, cusparseIndexBase_t* base) {
  return with(vector, [&](const SparseMatrix& x) { at(base) = baseOf(x.indices); });
}
// clang-format on

cusparseStatus_t cusparseDnMatSetStridedBatch(cusparseDnMatDescr_t matrix, int count, int64_t stride) {
  return with(matrix, [&](Matrix& a) {
    require(count > 0 && stride >= 0);
    a = a.batched(count, stride);
  });
}

cusparseStatus_t cusparseDnMatGetStridedBatch(cusparseConstDnMatDescr_t matrix, int* count, int64_t* stride) {
  return with(matrix, [&](const Matrix& a) { give(a.batches, count, a.batchStep, stride); });
}

cusparseStatus_t cusparseSpMatGetFormat(cusparseConstSpMatDescr_t matrix, cusparseFormat_t* format) {
  return guarded([&] { at(format) = at(matrix).format; });
}

cusparseStatus_t cusparseSpMatGetIndexBase(cusparseConstSpMatDescr_t matrix, cusparseIndexBase_t* base) {
  return with(matrix, [&](const SparseMatrix& a) { at(base) = baseOf(a.indices); });
}

cusparseStatus_t cusparseSpMatGetSize(cusparseConstSpMatDescr_t matrix, int64_t* rows, int64_t* columns, int64_t* nnz) {
  return with(matrix, [&](const SparseMatrix& a) { give(a.height(), rows, a.width(), columns, matrix->nnz, nnz); });
}

cusparseStatus_t cusparseSpMatGetAttribute(cusparseConstSpMatDescr_t matrix, cusparseSpMatAttribute_t attribute,
                                           void* data, size_t bytes) {
  return guarded([&] {
    requireAttribute(attribute, data, bytes);
    const int value = attribute == CUSPARSE_SPMAT_FILL_MODE ? static_cast<int>(at(matrix).fill)
                                                            : static_cast<int>(at(matrix).diagonal);
    std::memcpy(data, &value, bytes);
  });
}

cusparseStatus_t cusparseSpMatSetAttribute(cusparseSpMatDescr_t matrix, cusparseSpMatAttribute_t attribute, void* data,
                                           size_t bytes) {
  return guarded([&] {
    requireAttribute(attribute, data, bytes);
    int value = 0;
    std::memcpy(&value, data, bytes);
    require(value == 0 || value == 1);
    if (attribute == CUSPARSE_SPMAT_FILL_MODE) {
      at(matrix).fill = static_cast<cusparseFillMode_t>(value);
    } else {
      at(matrix).diagonal = static_cast<cusparseDiagType_t>(value);
    }
  });
}

cusparseStatus_t cusparseCsrSetPointers(cusparseSpMatDescr_t matrix, void* offsets, void* indices, void* values) {
  return setPointers(CUSPARSE_FORMAT_CSR, matrix, offsets, indices, values);
}

cusparseStatus_t cusparseCscSetPointers(cusparseSpMatDescr_t matrix, void* offsets, void* indices, void* values) {
  return setPointers(CUSPARSE_FORMAT_CSC, matrix, offsets, indices, values);
}

cusparseStatus_t cusparseCooSetPointers(cusparseSpMatDescr_t matrix, void* rows, void* columns, void* values) {
  return setPointers(CUSPARSE_FORMAT_COO, matrix, rows, columns, values);
}

cusparseStatus_t cusparseSpMatGetStridedBatch(cusparseConstSpMatDescr_t matrix, int* count) {
  return with(matrix, [&](const SparseMatrix& a) { give(a.batches, count); });
}

cusparseStatus_t cusparseCooSetStridedBatch(cusparseSpMatDescr_t matrix, int count, int64_t stride) {
  return with(CUSPARSE_FORMAT_COO, matrix, [&](SparseMatrix& a) { setBatch(a, count, stride, stride, stride); });
}

cusparseStatus_t cusparseCsrSetStridedBatch(cusparseSpMatDescr_t matrix, int count, int64_t offsetStride,
                                            int64_t entryStride) {
  return with(matrix, [&](SparseMatrix& a) {
    require(a.format == Format::Csr);
    setBatch(a, count, offsetStride, entryStride, entryStride);
  });
}

cusparseStatus_t cusparseBsrSetStridedBatch(cusparseSpMatDescr_t matrix, int count, int64_t offsetStride,
                                            int64_t indexStride, int64_t valueStride) {
  return with(CUSPARSE_FORMAT_BSR, matrix,
              [&](SparseMatrix& a) { setBatch(a, count, offsetStride, indexStride, valueStride); });
}
