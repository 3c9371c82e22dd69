// The routines that multiply or add two sparse matrices.
#include "runtime/libraries/sparse/sparse_results.h"

#include "runtime/libraries/blas/kernels.h"
#include "runtime/libraries/sparse/api/descriptors.h"
#include "runtime/libraries/sparse/arrays.h"

struct cusparseSpGEMMDescr {
  std::optional<int64_t> products;
  std::optional<cocl::sparse::Pattern> pattern;
  std::optional<cocl::sparse::Kept> values;  // of the product, before alpha and beta
};

namespace cocl::sparse {
namespace {

// The checked arguments of a step of SpGEMM.
class SparseProduct {
 public:
  SparseProduct(const Handle& handle, cusparseOperation_t opA, cusparseOperation_t opB, const cusparseSpMatDescr* a,
                const cusparseSpMatDescr* b, cusparseSpMatDescr* c, cusparseSpGEMMAlg_t algorithm,
                cusparseSpGEMMDescr* state)
      : handle_(handle), a_(apply(opA, at(a).matrix)), b_(apply(opB, at(b).matrix)), c_(at(c)), state_(at(state)) {
    requireBetween(CUSPARSE_SPGEMM_DEFAULT, algorithm, CUSPARSE_SPGEMM_ALG3);
    const SparseMatrix& out = c_.matrix;
    if (!a_.isCsr() || !b_.isCsr() || !out.isCsr()) unsupported("SpGEMM with a matrix that is transposed or not CSR");
    if (a_.type != out.type || b_.type != out.type || out.type == CUDA_R_8I || out.type == CUDA_R_32I) {
      unsupported("this combination of types");
    }
    require(a_.columns == b_.rows && out.rows == a_.rows && out.columns == b_.columns);
    a_.requirePattern(), b_.requirePattern();
  }

  // A step that takes a buffer only answers with its size if it is given none.
  void estimateWork(size_t* bytes, const void* buffer) const {
    at(bytes) = kBufferBytes;
    if (buffer != nullptr) state_ = {countProducts(handle_.stream, a_, b_), {}, {}};
  }

  void findPattern() const {
    state_.values.reset();
    state_.pattern = patternOfProduct(handle_.stream, a_, b_);
    const int64_t count = state_.pattern->view.stored;
    require(c_.matrix.offsets.holds(count) && c_.matrix.indices.holds(b_.columns - 1),
            CUSPARSE_STATUS_INSUFFICIENT_RESOURCES);
    c_.nnz = c_.matrix.stored = count;
  }

  void keepValues() const { computeValues(state_.values.emplace(valueBytes()).data()); }

  void writePattern() const {
    const SparseMatrix &found = pattern(), &out = c_.matrix;
    out.requirePattern();
    if (out.offsets.data != nullptr) copyIndices(handle_.stream, found.offsets, found.rows + 1, out.offsets);
    copyIndices(handle_.stream, found.indices, found.stored, out.indices);
  }

  void writeKeptValues(const void* alpha, const void* beta, cudaDataType compute) const {
    require(state_.values.has_value());
    writeValues(alpha, state_.values->data(), beta, compute);
  }

  void writeNewValues(const void* alpha, const void* beta, cudaDataType compute) const {
    const Scratch values(handle_.stream, valueBytes());
    computeValues(values.data());
    writeValues(alpha, values.data(), beta, compute);
  }

 private:
  [[nodiscard]] const SparseMatrix& pattern() const {
    require(state_.pattern.has_value());
    const SparseMatrix& found = state_.pattern->view;
    require(found.rows == a_.rows && found.columns == b_.columns && found.stored == c_.matrix.stored);
    return found;
  }

  [[nodiscard]] SparseMatrix withValues(void* values) const {
    SparseMatrix product = pattern();
    product.values = values, product.type = blas::arithmeticOf(a_.type);
    return product;
  }

  [[nodiscard]] int64_t valueBytes() const { return pattern().stored * bytesOf(blas::arithmeticOf(a_.type)); }

  void computeValues(void* values) const {
    a_.requireArrays(), b_.requireArrays();
    computeProduct(handle_.stream, a_, b_, withValues(values));
  }

  void writeValues(const void* alpha, void* values, const void* beta, cudaDataType compute) const {
    if (compute != a_.type && compute != blas::arithmeticOf(a_.type)) unsupported("this combination of types");
    const Matrix out = c_.matrix.valueVector();
    blas::combine(handle_.stream, scalarOf(handle_, {alpha, compute}), withValues(values).valueVector(),
                  scalarOf(handle_, {beta, compute}), out, out);
  }

  const Handle& handle_;
  SparseMatrix a_;
  SparseMatrix b_;
  cusparseSpMatDescr& c_;
  cusparseSpGEMMDescr& state_;
};

// The parameters that the steps share.
#define OPERANDS                                                                                              \
  cusparseOperation_t opA, cusparseOperation_t opB, const cusparseSpMatDescr *a, const cusparseSpMatDescr *b, \
      cusparseSpMatDescr *c, cusparseSpGEMMAlg_t algorithm, cusparseSpGEMMDescr *state
#define SCALED_OPERANDS                                                                                              \
  cusparseOperation_t opA, cusparseOperation_t opB, [[maybe_unused]] const void *alpha, const cusparseSpMatDescr *a, \
      const cusparseSpMatDescr *b, [[maybe_unused]] const void *beta, cusparseSpMatDescr *c,                         \
      [[maybe_unused]] cudaDataType compute, cusparseSpGEMMAlg_t algorithm, cusparseSpGEMMDescr *state

void spgemmEstimateWork(const Handle& handle, SCALED_OPERANDS, size_t* bytes, void* buffer) {
  SparseProduct(handle, opA, opB, a, b, c, algorithm, state).estimateWork(bytes, buffer);
}

void spgemmEstimateMemory(const Handle& handle, SCALED_OPERANDS, float fraction, size_t* bytes, void* buffer,
                          size_t* computeBytes) {
  const SparseProduct checked(handle, opA, opB, a, b, c, algorithm, state);
  require(algorithm != CUSPARSE_SPGEMM_ALG3 || (fraction > 0 && fraction <= 1));
  at(bytes) = kBufferBytes;
  if (buffer != nullptr || computeBytes != nullptr) at(computeBytes) = kBufferBytes;
}

void spgemmCompute(const Handle& handle, SCALED_OPERANDS, size_t* bytes, void* buffer) {
  const SparseProduct product(handle, opA, opB, a, b, c, algorithm, state);
  at(bytes) = kBufferBytes;
  if (buffer == nullptr) return;
  product.findPattern();
  product.keepValues();
}

void spgemmCopy(const Handle& handle, SCALED_OPERANDS) {
  const SparseProduct product(handle, opA, opB, a, b, c, algorithm, state);
  product.writePattern();
  product.writeKeptValues(alpha, beta, compute);
}

void reuseEstimateWork(const Handle& handle, OPERANDS, size_t* bytes, void* buffer) {
  SparseProduct(handle, opA, opB, a, b, c, algorithm, state).estimateWork(bytes, buffer);
}

void reuseNnz(const Handle& handle, OPERANDS, size_t* bytes2, void* buffer2, size_t* bytes3, void* /*buffer3*/,
              size_t* bytes4, void* /*buffer4*/) {
  const SparseProduct product(handle, opA, opB, a, b, c, algorithm, state);
  at(bytes2) = at(bytes3) = at(bytes4) = kBufferBytes;
  if (buffer2 != nullptr) product.findPattern();
}

void reuseCopy(const Handle& handle, OPERANDS, size_t* bytes, void* buffer) {
  const SparseProduct product(handle, opA, opB, a, b, c, algorithm, state);
  at(bytes) = kBufferBytes;
  if (buffer != nullptr) product.writePattern();
}

void reuseCompute(const Handle& handle, SCALED_OPERANDS) {
  SparseProduct(handle, opA, opB, a, b, c, algorithm, state).writeNewValues(alpha, beta, compute);
}

void csrgeam2Nnz(const Handle& handle, int m, int n, const cusparseMatDescr* descriptorA, int nnzA, const int* offsetsA,
                 const int* indicesA, const cusparseMatDescr* descriptorB, int nnzB, const int* offsetsB,
                 const int* indicesB, const cusparseMatDescr* descriptorC, int* offsetsC, int* nnzC, void* /*buffer*/) {
  const SparseMatrix a = csrOf(m, n, nnzA, {kNoValues, offsetsA, indicesA, baseOf(descriptorA)});
  const SparseMatrix b = csrOf(m, n, nnzB, {kNoValues, offsetsB, indicesB, baseOf(descriptorB)});
  a.requirePattern(), b.requirePattern();
  require(offsetsC != nullptr);
  const Indices out = indicesOf(offsetsC, baseOf(descriptorC));
  const IndexArray offsets(handle.stream, a.rows + 1);
  findOffsetsOfSum(handle.stream, a, b, offsets.view);
  copyIndices(handle.stream, offsets.view, a.rows + 1, out);
  if (nnzC != nullptr) deliver(handle, offsets.view.from(m), nnzC);
}

void csrgeam2(const Handle& handle, int m, int n, Typed alpha, const cusparseMatDescr* descriptorA, int nnzA,
              Typed valuesA, const int* offsetsA, const int* indicesA, Typed beta, const cusparseMatDescr* descriptorB,
              int nnzB, Typed valuesB, const int* offsetsB, const int* indicesB, const cusparseMatDescr* descriptorC,
              Typed valuesC, int* offsetsC, int* indicesC, void* /*buffer*/) {
  const SparseMatrix a = csrOf(m, n, nnzA, {valuesA, offsetsA, indicesA, baseOf(descriptorA)});
  const SparseMatrix b = csrOf(m, n, nnzB, {valuesB, offsetsB, indicesB, baseOf(descriptorB)});
  const SparseMatrix c = csrOf(m, n, a.stored + b.stored, {valuesC, offsetsC, indicesC, baseOf(descriptorC)});
  a.requireArrays(), b.requireArrays(), c.requireArrays();
  computeSum(handle.stream, scalarOf(handle, alpha), a, scalarOf(handle, beta), b, c);
}

}  // namespace
}  // namespace cocl::sparse

__SPARSE_SPARSE_PRODUCTS(SPARSE_DEFINE)
__SPARSE_SUMS(SPARSE_DEFINE)
__SPARSE_STATE(SPARSE_DEFINE_OBJECT, cusparseSpGEMM)

cusparseStatus_t cusparseSpGEMM_getNumProducts(cusparseSpGEMMDescr_t descriptor, int64_t* products) {
  using namespace cocl::sparse;
  return guarded([&] {
    require(at(descriptor).products.has_value());
    at(products) = *descriptor->products;
  });
}
