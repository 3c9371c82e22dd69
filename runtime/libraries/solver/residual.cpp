#include "runtime/libraries/solver/residual.h"

#include "runtime/libraries/solver/lapack.h"

namespace cocl::solver {

void measureResiduals(cudaStream_t stream, const Matrix& a, const Matrix& v, const Matrix& u, const Matrix& values,
                      std::function<void(std::span<const double>)> receive) {
  const ScratchMatrix difference(stream, u, u.type);
  const Matrix reals = asReal(difference.view), weights = values.repeated(reals.rows).transposed();
  blas::combine(stream, kOne, asReal(u), kZero, reals, reals, &weights);
  blas::multiply(stream, kOne, a, v, kMinusOne, difference.view);
  runOnHost(stream, {{Access::Read, difference.view}}, [receive = std::move(receive)](std::span<const Matrix> host) {
    std::vector<double> norms(host[0].batches);
    withHostType(host[0].type, [&]<class T>(T) {
      for (int64_t i = 0; i < host[0].batches; ++i) {
        const Matrix one = member(host[0], i);
        norms[i] = formFor<T>(LAPACK_FORMS(lange_work, lange_work))(LAPACK_COL_MAJOR, 'F', one.rows, one.columns,
                                                                    dataOf<T>(one), ldOf(one), nullptr);
      }
    });
    receive(norms);
  });
}

void recordResidual(cudaStream_t stream, const Matrix& a, const Matrix& v, const Matrix& u, const Matrix& values,
                    const JacobiInfo& jacobi) {
  measureResiduals(stream, a, v, u, values,
                   [residual = jacobi.residual](std::span<const double> norms) { *residual = norms[0]; });
}

}  // namespace cocl::solver
