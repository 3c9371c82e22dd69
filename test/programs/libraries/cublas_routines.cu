// Every family of cuBLAS's routines against a host reference. Only complex numbers tell all the variants apart.
// flags: -lcublas
#include "cublas_level1.h"
#include "cublas_level2.h"
#include "cublas_level3.h"
#include "cublas_solvers.h"

int main(int argc, char** argv) {
  start(argc, argv);
  for_types(CUDA_C_32F,
            {test_updates, test_reductions, test_rotations, test_general_vector_products,
             test_hermitian_vector_products, test_rank_updates, test_triangular_vectors, test_gemm, test_elementwise,
             test_mirrored_products, test_triangular_matrices, test_batched_products, test_lu, test_qr});
  for_types(CUDA_R_32F, {test_large_matrices});
  OK(cublasDestroy(blas));
  return finish();
}
