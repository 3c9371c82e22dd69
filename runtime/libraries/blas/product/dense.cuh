// The kernels for a product of two matrices: one for each tile and each way that the factors are stored.
#pragma once

#include "runtime/libraries/blas/product/kernel.cuh"

namespace cocl::blas {

// Calls `body` with the factor, whose depth runs along its rows, as a FactorOf.
template <Input kInput, Alignment kAlignment>
void withFactor(const Matrix& factor, const auto& body) {
  using Source = DenseSource<StorageOf<kInput>, kAlignment>;
  if (isByRows(factor)) return body(FactorOf<Source, true>{Source(factor.transposed())});
  if constexpr (kInput != kInt8) body(FactorOf<Source, false>{Source(factor)});
}

template <Input kInput, Use kUse>
void launchDense(cudaStream_t stream, const Plan& plan, const Matrix& a, const Matrix& b, const Finish& finish) {
  const Extents extents = extentsOf(finish, a.columns);
  const auto outputOf = [](const Finish& wanted, bool) {
    return Output<kInput, EvenColumns, kUse == kPointerArrays>(wanted);
  };
  withTile<kInput, kUse>(plan, [&]<int kIndex>() {
    constexpr Alignment kAlignment = kUse == kPointerArrays                 ? Alignment::AnyThroughPointers
                                     : kTiles[kIndex].engine == Engine::Cpu ? Alignment::Any
                                                                            : Alignment::Chunks;
    withFactor<kInput, kAlignment>(a, [&](const auto& left) {
      withFactor<kInput, kAlignment>(b.transposed(), [&](const auto& right) {
        launchProduct<kIndex, kInput>(stream, plan, extents, left, right, finish, outputOf);
      });
    });
  });
}

template <Input kInput>
void launchPlan(cudaStream_t stream, const Plan& plan, const Matrix& a, const Matrix& b, const Finish& finish) {
  if (finish.d.indirect) return launchDense<kInput, kPointerArrays>(stream, plan, a, b, finish);
  launchDense<kInput, kMatrices>(stream, plan, a, b, finish);
}

}  // namespace cocl::blas
