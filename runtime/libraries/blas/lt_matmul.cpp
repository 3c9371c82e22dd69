// cuBLASLt's product and transform.
#include "runtime/libraries/blas/algebra.h"
#include "runtime/libraries/blas/entry.h"
#include "runtime/libraries/blas/epilogue.h"
#include "runtime/libraries/blas/lt_objects.h"
#include "runtime/libraries/blas/scratch_matrix.h"

using namespace cocl::blas;

namespace {

// The bits of cublasLtEpilogue_t.
enum EpilogueBit : unsigned {
  kRelu = 2,
  kBias = 4,
  kReluGradient = 8,
  kSumsResult = 16,
  kGelu = 32,
  kGeluGradient = 64,
  kAux = 128,
  kSumsA = 256,
  kSumsB = 512
};

Activation activationOf(unsigned epilogue) {
  if ((epilogue & ~(kBias | kAux)) == kRelu) return Activation::Relu;
  if ((epilogue & ~(kBias | kAux)) == kGelu) return Activation::Gelu;
  if ((epilogue & ~kSumsResult) == (kReluGradient | kAux)) return Activation::ReluGradient;
  if ((epilogue & ~kSumsResult) == (kGeluGradient | kAux)) return Activation::GeluGradient;
  require(epilogue == CUBLASLT_EPILOGUE_DEFAULT || epilogue == kBias || epilogue == kSumsA || epilogue == kSumsB);
  return Activation::None;
}

Matrix operand(const void* data, cublasLtMatrixLayout_t object, cublasOperation_t operation = CUBLAS_OP_N) {
  const auto layout = contentsOf<Layout>(object);
  if (layout.planeOffset != 0) unsupported("a planar complex matrix");
  if (layout.order != CUBLASLT_ORDER_COL && layout.order != CUBLASLT_ORDER_ROW) unsupported("a tiled memory order");
  require(layout.batches >= 0);
  const Matrix matrix = matrixOf(layout.order == CUBLASLT_ORDER_ROW ? CUBLAS_OP_T : CUBLAS_OP_N, {data, layout.type},
                                 layout.rows, layout.columns, layout.leadingDimension);
  return apply(operation, matrix).batched(layout.batches, layout.batchStride);
}

// An input must have the output's size, and be a batch as long or else a single matrix.
Matrix matching(const Matrix& input, int64_t rows, int64_t columns, int64_t batches) {
  require(input.rows == rows && input.columns == columns && (input.batches == batches || input.batches == 1));
  return input.batched(batches, input.batches == 1 ? 0 : input.batchStep);
}

void checkTypes(cublasComputeType_t compute, cudaDataType scale, cudaDataType a, cudaDataType b, cudaDataType c,
                cudaDataType d) {
  const bool inIntegers = compute == CUBLAS_COMPUTE_32I || compute == CUBLAS_COMPUTE_32I_PEDANTIC;
  bool fit = false;
  if (isFp8(a)) {
    fit = isFp8(b) && compute == CUBLAS_COMPUTE_32F && scale == CUDA_R_32F && (isHalfSized(c) || c == CUDA_R_32F) &&
          (d == c || isFp8(d));
  } else if (inIntegers && d == CUDA_R_8I) {
    fit = a == d && b == d && c == d && scale == CUDA_R_32F;
  } else {
    fit = c == d && scale == scaleTypeOf(compute, a, b, c);
  }
  if (!fit) unsupported("cublasLtMatmul with this combination of data types");
}

// A product whose description has been checked. The addresses may be null until it runs.
class Product {
 public:
  Product(cublasLtMatmulDesc_t description, const Matrix& a, const Matrix& b, const Matrix& c, const Matrix& d)
      : op_(contentsOf<Matmul>(description)),
        activation_(activationOf(op_.epilogue)),
        a_(matching(apply(op_.transA, a), d.rows, apply(op_.transA, a).columns, d.batches)),
        b_(matching(apply(op_.transB, b), a_.columns, d.columns, d.batches)),
        c_(matching(apply(op_.transC, c), d.rows, d.columns, d.batches)),
        d_(d) {
    require(op_.pointerMode <= CUBLASLT_POINTER_MODE_ALPHA_DEVICE_VECTOR_BETA_HOST);
    checkTypes(op_.computeType, op_.scaleType, a.type, b.type, c.type, d.type);
    if (op_.transC != CUBLAS_OP_N || op_.fillMode != CUBLAS_FILL_MODE_FULL)
      unsupported("cublasLtMatmul with a transposed or triangular C");
    if (op_.auxScale != nullptr || op_.largestOfAux != nullptr) unsupported("scaling an epilogue's auxiliary matrix");
    if (op_.counters[0] != nullptr || op_.counters[1] != nullptr)
      unsupported("counters that synchronise a product's chunks");
    if (op_.blockScalesOfD != nullptr) unsupported("block scaling");
    for (const int32_t mode : op_.scaleModes) {
      if (mode != CUBLASLT_MATMUL_MATRIX_SCALE_SCALAR_32F) unsupported("block scaling");
    }
    if (!isPlain() && (isComplex(d.type) || d.type == CUDA_R_32I))
      unsupported("an epilogue or a vector of scalars with a complex or int32 result");
    const bool goesBackwards = has(kAux | kSumsResult | kSumsA | kSumsB);
    if (d.type == CUDA_R_8I && goesBackwards) unsupported("an epilogue for training with an int8 result");
    if (op_.largestOfD != nullptr && !isFp8(a.type)) unsupported("the largest magnitude of a product that is not FP8");
  }

  void run(cudaStream_t stream, const void* alphaAddress, const void* betaAddress) const {
    if (d_.empty()) return;
    const unsigned mode = op_.pointerMode;
    const bool alphaOnDevice = mode != CUBLASLT_POINTER_MODE_HOST;
    const bool betaOnDevice = mode == CUBLASLT_POINTER_MODE_DEVICE || mode == CUBLASLT_POINTER_MODE_DEVICE_VECTOR;
    const bool betaIsZero = mode == CUBLASLT_POINTER_MODE_ALPHA_DEVICE_VECTOR_BETA_ZERO;
    const Scalar alpha = scalarOf(alphaOnDevice, {alphaAddress, op_.scaleType});
    const Scalar beta = betaIsZero ? kZero : scalarOf(betaOnDevice, {betaAddress, op_.scaleType});
    require(d_.data != nullptr && (c_.data != nullptr || beta.is(0) || betaOnDevice));
    const Scalar usedBeta = c_.data != nullptr ? beta : kZero;
    if (runFused(stream, alpha, usedBeta)) return;
    if (!isPlain()) return runWithEpilogue(stream, alpha, usedBeta);
    if (!usedBeta.is(0) && c_.data != d_.data) assign(stream, c_, d_);
    multiply(stream, alpha, a_, b_, usedBeta, d_, precision());
  }

 private:
  [[nodiscard]] bool has(unsigned bits) const { return (op_.epilogue & bits) != 0; }
  [[nodiscard]] bool hasAlphaVector() const { return op_.pointerMode >= CUBLASLT_POINTER_MODE_DEVICE_VECTOR; }

  [[nodiscard]] Precision precision() const { return Handle{}.precision(op_.computeType); }

  [[nodiscard]] bool hasOnlyAlphaAndBeta() const {
    const bool scales = op_.aScale || op_.bScale || op_.cScale || op_.dScale;
    return !hasAlphaVector() && !scales && !isFp8(a_.type) && d_.type != CUDA_R_8I;
  }
  [[nodiscard]] bool isPlain() const { return op_.epilogue == CUBLASLT_EPILOGUE_DEFAULT && hasOnlyAlphaAndBeta(); }

  [[nodiscard]] Typed extra(void* data, int32_t given, cudaDataType implied) const {
    const cudaDataType type = given == kImpliedType ? implied : static_cast<cudaDataType>(given);
    if (isDouble(d_.type) ? type != d_.type : type != CUDA_R_32F && !isHalfSized(type))
      unsupported("a bias or an auxiliary matrix of this data type");
    require(data != nullptr);
    return {data, type};
  }

  [[nodiscard]] Matrix column(Typed elements, int64_t length, int64_t batchStride) const {
    return vectorOf(elements, length, 1).batched(d_.batches, batchStride);
  }

  [[nodiscard]] Matrix bias(int64_t length) const {
    cudaDataType implied = d_.type == CUDA_R_8I ? op_.scaleType : c_.type;
    if (isFp8(a_.type) && implied == CUDA_R_32F) implied = CUDA_R_16BF;
    return column(extra(op_.bias, op_.biasType, implied), length, op_.biasBatchStride);
  }

  [[nodiscard]] Matrix aux() const {
    const int64_t ld = op_.auxLeadingDimension, stride = op_.auxBatchStride;
    if (has(kGelu | kGeluGradient))
      return matrixOf(extra(op_.aux, op_.auxType, c_.type), d_.rows, d_.columns, ld).batched(d_.batches, stride);
    // A mask's sizes are given in bits.
    constexpr int kAlignment = 128;
    require(op_.aux != nullptr && ld >= d_.rows && ld % kAlignment == 0 && stride % kAlignment == 0);
    return matrixOf({op_.aux, CUDA_R_8U}, ld / 8, d_.columns, ld / 8).batched(d_.batches, stride / 8);
  }

  // Returns whether the product's own kernel could do all that the epilogue asks of d.
  [[nodiscard]] bool runFused(cudaStream_t stream, const Scalar& alpha, const Scalar& beta) const {
    const bool usesMask = has(kAux) && has(kRelu | kReluGradient), isVector = d_.rows == 1 || d_.columns == 1;
    if (!hasOnlyAlphaAndBeta() || usesMask || has(kSumsResult) || isVector || alpha.is(0) || a_.columns == 0)
      return false;
    require(a_.data != nullptr && b_.data != nullptr);
    const Matrix none, sums = has(kSumsA | kSumsB) ? bias(has(kSumsB) ? d_.columns : d_.rows) : none;
    const Finish finish{.alpha = alpha,
                        .beta = beta,
                        .c = beta.is(0) ? d_ : c_,
                        .d = d_,
                        .bias = has(kBias) ? bias(d_.rows).repeated(d_.columns) : none,
                        .activation = activation_,
                        .aux = has(kAux) ? aux() : none};
    const bool done = isByRows(d_) ? multiplyInPlannedTiles(stream, b_.transposed(), a_.transposed(),
                                                            finish.transposed(), precision())
                                   : multiplyInPlannedTiles(stream, a_, b_, finish, precision());
    if (!done) return false;
    sumFactors(stream, sums);
    return true;
  }

  void sumFactors(cudaStream_t stream, const Matrix& sums) const {
    if (has(kSumsA)) sumRows(stream, a_, sums);
    if (has(kSumsB)) sumRows(stream, b_.transposed(), sums);
  }

  void runWithEpilogue(cudaStream_t stream, const Scalar& alpha, const Scalar& beta) const {
    const Matrix none, sums = has(kSumsResult | kSumsA | kSumsB) ? bias(has(kSumsB) ? d_.columns : d_.rows) : none;
    const bool hasBetaVector = op_.pointerMode == CUBLASLT_POINTER_MODE_DEVICE_VECTOR;
    const ScratchMatrix product(stream, d_, d_.type == CUDA_R_8I ? CUDA_R_32I : arithmeticOf(d_.type));
    const Epilogue epilogue{
        .activation = activation_,
        .keepsResult = has(kSumsResult) || op_.largestOfD != nullptr,
        .product = product.view,
        .c = c_,
        .d = d_,
        .alphas = hasAlphaVector() ? column({alpha.address, alpha.type}, d_.rows, op_.alphaBatchStride) : none,
        .betas = hasBetaVector ? column({beta.address, beta.type}, d_.rows, 0) : none,
        .bias = has(kBias) ? bias(d_.rows) : none,
        .aux = has(kAux) ? aux() : none,
        .aScale = op_.aScale,
        .bScale = op_.bScale,
        .cScale = op_.cScale,
        .dScale = op_.dScale};
    multiply(stream, alpha.is(0) ? kZero : kOne, a_, b_, kZero, product.view, precision());
    runEpilogue(stream, alpha, beta, epilogue);

    if (has(kSumsResult)) sumRows(stream, product.view, sums);
    sumFactors(stream, sums);
    if (op_.largestOfD != nullptr) {
      const Matrix all = vectorOf({product.view.data, product.view.type}, d_.rows * d_.columns * d_.batches, 1);
      reduce(stream, Reduction::LargestMagnitude, all, all, vectorOf(op_.largestOfD, 1, 1));
    }
  }

  Matmul op_;
  Activation activation_;
  Matrix a_;
  Matrix b_;
  Matrix c_;
  Matrix d_;
};

// A layout for C is needed only if C is.
Product productOf(cublasLtMatmulDesc_t operation, const void* a, cublasLtMatrixLayout_t aLayout, const void* b,
                  cublasLtMatrixLayout_t bLayout, const void* c, cublasLtMatrixLayout_t cLayout, void* d,
                  cublasLtMatrixLayout_t dLayout) {
  return {operation, operand(a, aLayout), operand(b, bLayout),
          operand(c, cLayout == nullptr && c == nullptr ? dLayout : cLayout), operand(d, dLayout)};
}

}  // namespace

cublasStatus_t cublasLtMatmul(cublasLtHandle_t handle, cublasLtMatmulDesc_t operation, const void* alpha, const void* a,
                              cublasLtMatrixLayout_t aLayout, const void* b, cublasLtMatrixLayout_t bLayout,
                              const void* beta, const void* c, cublasLtMatrixLayout_t cLayout, void* d,
                              cublasLtMatrixLayout_t dLayout, const cublasLtMatmulAlgo_t* /*algo*/, void* /*workspace*/,
                              size_t /*workspaceSize*/, cudaStream_t stream) {
  if (handle == nullptr) return CUBLAS_STATUS_NOT_INITIALIZED;
  return guarded(
      [&] { productOf(operation, a, aLayout, b, bLayout, c, cLayout, d, dLayout).run(stream, alpha, beta); });
}

cublasStatus_t cublasLtMatmulAlgoCheck(cublasLtHandle_t handle, cublasLtMatmulDesc_t operation,
                                       cublasLtMatrixLayout_t aLayout, cublasLtMatrixLayout_t bLayout,
                                       cublasLtMatrixLayout_t cLayout, cublasLtMatrixLayout_t dLayout,
                                       const cublasLtMatmulAlgo_t* algo, cublasLtMatmulHeuristicResult_t* result) {
  if (handle == nullptr) return CUBLAS_STATUS_NOT_INITIALIZED;
  return guarded([&] {
    productOf(operation, nullptr, aLayout, nullptr, bLayout, nullptr, cLayout, nullptr, dLayout);
    at(result) = {at(algo), 0, CUBLAS_STATUS_SUCCESS, 1, {}};
  });
}

cublasStatus_t cublasLtMatmulAlgoGetHeuristic(cublasLtHandle_t handle, cublasLtMatmulDesc_t operation,
                                              cublasLtMatrixLayout_t aLayout, cublasLtMatrixLayout_t bLayout,
                                              cublasLtMatrixLayout_t cLayout, cublasLtMatrixLayout_t dLayout,
                                              cublasLtMatmulPreference_t preference, int requested,
                                              cublasLtMatmulHeuristicResult_t results[], int* returned) {
  if (preference == nullptr || requested <= 0 || results == nullptr || returned == nullptr)
    return CUBLAS_STATUS_INVALID_VALUE;
  for (int i = 0; i < requested; ++i) results[i].state = CUBLAS_STATUS_NOT_INITIALIZED;
  cublasLtMatmulAlgo_t algo;
  fill(&algo, Algorithm{});
  const cublasStatus_t status =
      cublasLtMatmulAlgoCheck(handle, operation, aLayout, bLayout, cLayout, dLayout, &algo, results);
  *returned = status == CUBLAS_STATUS_SUCCESS ? 1 : 0;
  return status;
}

cublasStatus_t cublasLtMatmulAlgoInit(cublasLtHandle_t handle, cublasComputeType_t computeType, cudaDataType scaleType,
                                      cudaDataType aType, cudaDataType bType, cudaDataType cType, cudaDataType dType,
                                      int id, cublasLtMatmulAlgo_t* algo) {
  if (handle == nullptr) return CUBLAS_STATUS_NOT_INITIALIZED;
  return guarded([&] {
    require(id >= 0);
    checkTypes(computeType, scaleType, aType, bType, cType, dType);
    fill(algo, Algorithm{.id = id});
  });
}

cublasStatus_t cublasLtMatmulAlgoGetIds(cublasLtHandle_t handle, cublasComputeType_t computeType,
                                        cudaDataType scaleType, cudaDataType aType, cudaDataType bType,
                                        cudaDataType cType, cudaDataType dType, int requested, int ids[],
                                        int* returned) {
  if (handle == nullptr) return CUBLAS_STATUS_NOT_INITIALIZED;
  return guarded([&] {
    require(requested > 0);
    at(returned) = 0;
    checkTypes(computeType, scaleType, aType, bType, cType, dType);
    at(ids) = Algorithm{}.id;
    *returned = 1;
  });
}

cublasStatus_t cublasLtMatrixTransform(cublasLtHandle_t handle, cublasLtMatrixTransformDesc_t operation,
                                       const void* alpha, const void* a, cublasLtMatrixLayout_t aLayout,
                                       const void* beta, const void* b, cublasLtMatrixLayout_t bLayout, void* c,
                                       cublasLtMatrixLayout_t cLayout, cudaStream_t stream) {
  if (handle == nullptr) return CUBLAS_STATUS_NOT_INITIALIZED;
  return guarded([&] {
    const auto transform = contentsOf<Transform>(operation);
    if (transform.pointerMode > CUBLASLT_POINTER_MODE_DEVICE) unsupported("a transform with vectors of scalars");
    const Matrix out = operand(c, cLayout);
    const auto checkType = [&](cudaDataType type) {
      const auto isConverted = [](cudaDataType kind) {
        return kind == CUDA_R_32F || isHalfSized(kind) || kind == CUDA_R_8I;
      };
      const bool isExact = type == out.type && (type == arithmeticOf(type) || type == CUDA_R_32I);
      if (!isExact && !(isConverted(type) && isConverted(out.type)))
        unsupported("a transform between these data types");
    };
    const auto factor = [&](const void* address, const void* matrix) {
      if (matrix == nullptr) return kZero;
      const Scalar scalar =
          scalarOf(transform.pointerMode == CUBLASLT_POINTER_MODE_DEVICE, {address, transform.scaleType});
      if (!scalar.is(0) && !scalar.is(1)) checkType(transform.scaleType);
      return scalar;
    };
    const auto term = [&](const Scalar& scalar, const void* data, cublasLtMatrixLayout_t layout,
                          cublasOperation_t trans) {
      const Matrix matrix =
          scalar.is(0) ? out : matching(operand(data, layout, trans), out.rows, out.columns, out.batches);
      checkType(matrix.type);
      return matrix;
    };
    const Scalar first = factor(alpha, a), second = factor(beta, b);
    combine(stream, first, term(first, a, aLayout, transform.transA), second,
            term(second, b, bLayout, transform.transB), out);
  });
}
