#include "runtime/libraries/blas/product/dense.cuh"

namespace cocl::blas {

template void launchPlan<kTf32>(cudaStream_t, const Plan&, const Matrix&, const Matrix&, const Finish&);

}  // namespace cocl::blas
