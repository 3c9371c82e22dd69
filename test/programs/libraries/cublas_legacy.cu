// The legacy interface turns letters into modes and values into pointers, and keeps errors for cublasGetError.
// flags: -lcublas
#include <cublas.h>

#include "check.h"

int main() {
  OK(cublasInit());
  float* a = to_device(std::vector<float>{1, 2, 3, 4});
  float* c = nullptr;
  OK(cublasAlloc(4, sizeof(float), reinterpret_cast<void**>(&c)));
  cublasSgemm('t', 'N', 2, 2, 2, 2, a, 2, a, 2, 0, c, 2);
  CHECK(to_host(c, 4) == (std::vector<float>{10, 22, 22, 50}));
  cublasStrmm('R', 'U', 'N', 'U', 2, 2, 1, a, 2, c, 2);
  CHECK(to_host(c, 4) == (std::vector<float>{10, 22, 52, 116}));
  CHECK(cublasSdot(4, a, 1, a, 1) == 30 && cublasIsamax(4, c, 1) == 4);
  CHECK(cublasGetError() == CUBLAS_STATUS_SUCCESS);

  cublasSgemm('?', 'N', 2, 2, 2, 2, a, 2, a, 2, 0, c, 2);
  CHECK(cublasGetError() == CUBLAS_STATUS_INVALID_VALUE);
  CHECK(cublasGetError() == CUBLAS_STATUS_SUCCESS);
  OK(cublasFree(c));
  OK(cublasShutdown());
  return finish();
}
