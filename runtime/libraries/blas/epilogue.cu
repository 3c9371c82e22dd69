#include "runtime/libraries/blas/arithmetic.cuh"
#include "runtime/libraries/blas/epilogue.h"
#include "runtime/libraries/blas/gelu.cuh"

namespace cocl::blas {
namespace {

constexpr int kBitsPerByte = 8;

__device__ uint8_t& maskByte(const Matrix& mask, int64_t batch, int64_t row, int64_t column) {
  return static_cast<uint8_t*>(mask.data)[batch * mask.batchStep + column * mask.columnStep + row / kBitsPerByte];
}

__device__ float scaleAt(const float* scale) { return scale != nullptr ? *scale : 1; }

// Only here may the output be of eight-bit floats, whose rounding would weigh down every other kernel.
template <class A>
__device__ __forceinline__ void storeOutput(const Matrix& d, int64_t batch, int64_t row, int64_t column,
                                            typename A::Value value) {
  if constexpr (std::is_same_v<typename A::Value, float>) {
    if (isFp8(d.type)) {
      static_cast<uint8_t*>(d.data)[batch * d.batchStep + row * d.rowStep + column * d.columnStep] =
          __nv_cvt_float_to_fp8(value, __NV_SATFINITE, d.type == CUDA_R_8F_E4M3 ? __NV_E4M3 : __NV_E5M2);
      return;
    }
  }
  Elements<A>(d, batch).set(row, column, value);
}

template <class A>
__global__ void epilogueKernel(Tiling tiling, Factor<A> alphaFactor, Factor<A> betaFactor, Epilogue e) {
  using Real = A::Value;
  const int64_t row = tiling.firstRow() + threadIdx.x % tiling.height, batch = tiling.batch();
  const int64_t column = tiling.firstColumn() + threadIdx.x / tiling.height;
  if (row >= e.d.rows || column >= e.d.columns) return;
  const Real alpha = e.alphas.data != nullptr ? Elements<A>(e.alphas, batch)(row) : alphaFactor.get();
  const Real beta = e.betas.data != nullptr ? Elements<A>(e.betas, batch)(row) : betaFactor.get();
  const Elements<A> product(e.product, batch), aux(e.aux, batch);

  Real value = alpha == 0 ? 0 : alpha * scaleAt(e.aScale) * scaleAt(e.bScale) * product(row, column);
  if (beta != 0) value += beta * scaleAt(e.cScale) * Elements<A>(e.c, batch)(row, column);
  if (e.bias.data != nullptr) value += Elements<A>(e.bias, batch)(row);
  if (e.activation == Activation::Relu) {
    value = value < 0 ? 0 : value;
  } else if (e.activation == Activation::Gelu) {
    if (e.aux.data != nullptr) aux.set(row, column, value);
    value = Gelu<Real>(value).value();
  } else if (e.activation == Activation::ReluGradient) {
    value = (maskByte(e.aux, batch, row, column) >> row % kBitsPerByte & 1) != 0 ? value : 0;
  } else if (e.activation == Activation::GeluGradient) {
    value *= Gelu<Real>(aux(row, column)).derivative();
  }
  if (e.keepsResult) product.set(row, column, value);
  storeOutput<A>(e.d, batch, row, column, value * scaleAt(e.dScale));
}

template <class A>
__global__ void maskKernel(Tiling tiling, Matrix resultMatrix, Matrix mask) {
  const int64_t first = tiling.firstRow() + threadIdx.x * kBitsPerByte;
  if (first >= resultMatrix.rows) return;
  const Elements<A> result(resultMatrix, tiling.batch());
  unsigned bits = 0;
#pragma unroll 1
  for (int i = 0; i < kBitsPerByte && first + i < resultMatrix.rows; ++i)
    bits |= unsigned{result(first + i, tiling.firstColumn()) > 0} << i;
  maskByte(mask, tiling.batch(), first, tiling.firstColumn()) = bits;
}

template <class A>
void run(cudaStream_t stream, const Scalar& alpha, const Scalar& beta, Epilogue& epilogue) {
  const bool writesMask = epilogue.activation == Activation::Relu && epilogue.aux.data != nullptr;
  epilogue.keepsResult |= writesMask;
  const int height = lanesFor(epilogue.d.rows);
  const Tiling tiling(epilogue.d, height, kThreads / height), bytes(epilogue.d, kThreads * kBitsPerByte, 1);
  launch(stream, epilogueKernel<A>, tiling.blocks, tiling, alpha, beta, epilogue);
  if (writesMask) launch(stream, maskKernel<A>, bytes.blocks, bytes, epilogue.product, epilogue.aux);
}

}  // namespace

void runEpilogue(cudaStream_t stream, const Scalar& alpha, const Scalar& beta, Epilogue epilogue) {
  if (isDouble(epilogue.d.type)) return run<Arithmetic<double>>(stream, alpha, beta, epilogue);
  run<Arithmetic<float, true>>(stream, alpha, beta, epilogue);
}

}  // namespace cocl::blas
