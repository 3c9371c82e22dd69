#include "runtime/libraries/blas/product/dense.cuh"

namespace cocl::blas {

template void launchPlan<kHalf>(cudaStream_t, const Plan&, const Matrix&, const Matrix&, const Finish&);

}  // namespace cocl::blas
