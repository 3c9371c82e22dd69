// The objects that hold a routine's options, and what it reports.
#include "runtime/libraries/solver/objects.h"
#include "runtime/libraries/solver/status.h"

using namespace cocl::solver;

namespace {

template <class Object>
cusolverStatus_t create(Object** object) {
  return guarded([&] {
    Object*& result = at(object);
    result = new Object;
  });
}

cusolverStatus_t destroy(auto* object, cusolverStatus_t ifNull = CUSOLVER_STATUS_INVALID_VALUE) {
  return guarded([&] { delete &initialized(object, ifNull); });
}

// For an option that is ignored, since results always have the full precision.
cusolverStatus_t accept(const JacobiInfo* info) {
  return guarded([&] { require(info != nullptr); });
}

cusolverStatus_t report(cusolverDnHandle_t handle, const JacobiInfo* info, const auto& tell) {
  return guarded([&] {
    cudaStream_t stream = initialized(handle).stream;
    require(!at(info).wasBatched, CUSOLVER_STATUS_NOT_SUPPORTED);
    requireNoCapture(stream, "a question about a Jacobi routine's results");
    check(cudaStreamSynchronize(stream));
    tell();
  });
}

cusolverStatus_t change(cusolverDnIRSParams_t params, const auto& body) {
  return guarded([&] { body(initialized(params, CUSOLVER_STATUS_IRS_PARAMS_NOT_INITIALIZED)); });
}

cusolverStatus_t accept(cusolverDnIRSParams_t params) {
  return change(params, [](auto&) {});
}

const cusolverDnIRSInfos& historyOf(cusolverDnIRSInfos_t infos) {
  return initialized(infos, CUSOLVER_STATUS_IRS_INFOS_NOT_INITIALIZED);
}

std::optional<cudaDataType> typeOf(cusolverPrecType_t precision) {
  switch (precision) {
    case CUSOLVER_R_32F: return CUDA_R_32F;
    case CUSOLVER_R_64F: return CUDA_R_64F;
    case CUSOLVER_C_32F: return CUDA_C_32F;
    case CUSOLVER_C_64F: return CUDA_C_64F;
    default: return std::nullopt;
  }
}

}  // namespace

cusolverStatus_t cusolverDnCreateParams(cusolverDnParams_t* params) { return create(params); }
cusolverStatus_t cusolverDnDestroyParams(cusolverDnParams_t params) { return destroy(params); }
cusolverStatus_t cusolverDnSetAdvOptions(cusolverDnParams_t params, cusolverDnFunction_t function,
                                         cusolverAlgMode_t algorithm) {
  return guarded([&] {
    require(params != nullptr && static_cast<unsigned>(function) <= CUSOLVERDN_POTRF &&
            static_cast<unsigned>(algorithm) <= CUSOLVER_ALG_2);
  });
}

cusolverStatus_t cusolverSpCreateCsrqrInfo(csrqrInfo_t* info) { return create(info); }
cusolverStatus_t cusolverSpDestroyCsrqrInfo(csrqrInfo_t info) { return destroy(info); }

#define JACOBI(Name, name)                                                                                          \
  cusolverStatus_t cusolverDnCreate##Name##Info(name##Info_t* info) { return create(info); }                        \
  cusolverStatus_t cusolverDnDestroy##Name##Info(name##Info_t info) { return destroy(info); }                       \
  cusolverStatus_t cusolverDnX##name##SetTolerance(name##Info_t info, double) { return accept(info); }              \
  cusolverStatus_t cusolverDnX##name##SetMaxSweeps(name##Info_t info, int) { return accept(info); }                 \
  cusolverStatus_t cusolverDnX##name##SetSortEig(name##Info_t info, int sorts) {                                    \
    return guarded([&] { at(info).sorts = sorts != 0; });                                                           \
  }                                                                                                                 \
  cusolverStatus_t cusolverDnX##name##GetResidual(cusolverDnHandle_t handle, name##Info_t info, double* residual) { \
    return report(handle, info, [&] { at(residual) = *info->residual; });                                           \
  }                                                                                                                 \
  cusolverStatus_t cusolverDnX##name##GetSweeps(cusolverDnHandle_t handle, name##Info_t info, int* sweeps) {        \
    return report(handle, info, [&] { at(sweeps) = 0; });                                                           \
  }
JACOBI(Syevj, syevj)
JACOBI(Gesvdj, gesvdj)

cusolverStatus_t cusolverDnIRSParamsCreate(cusolverDnIRSParams_t* params) { return create(params); }
cusolverStatus_t cusolverDnIRSParamsDestroy(cusolverDnIRSParams_t params) {
  return destroy(params, CUSOLVER_STATUS_IRS_PARAMS_NOT_INITIALIZED);
}
cusolverStatus_t cusolverDnIRSParamsSetSolverMainPrecision(cusolverDnIRSParams_t params, cusolverPrecType_t precision) {
  return change(params, [&](auto& object) { object.type = typeOf(precision); });
}
cusolverStatus_t cusolverDnIRSParamsSetSolverPrecisions(cusolverDnIRSParams_t params, cusolverPrecType_t precision,
                                                        cusolverPrecType_t) {
  return cusolverDnIRSParamsSetSolverMainPrecision(params, precision);
}
cusolverStatus_t cusolverDnIRSParamsSetMaxIters(cusolverDnIRSParams_t params, int iterations) {
  return change(params, [&](auto& object) { object.mostIterations = iterations; });
}
cusolverStatus_t cusolverDnIRSParamsGetMaxIters(cusolverDnIRSParams_t params, int* iterations) {
  return change(params, [&](auto& object) { at(iterations) = object.mostIterations; });
}
cusolverStatus_t cusolverDnIRSParamsSetSolverLowestPrecision(cusolverDnIRSParams_t params, cusolverPrecType_t) {
  return accept(params);
}
cusolverStatus_t cusolverDnIRSParamsSetRefinementSolver(cusolverDnIRSParams_t params, cusolverIRSRefinement_t) {
  return accept(params);
}
cusolverStatus_t cusolverDnIRSParamsSetTol(cusolverDnIRSParams_t params, double) { return accept(params); }
cusolverStatus_t cusolverDnIRSParamsSetTolInner(cusolverDnIRSParams_t params, double) { return accept(params); }
cusolverStatus_t cusolverDnIRSParamsSetMaxItersInner(cusolverDnIRSParams_t params, int) { return accept(params); }
cusolverStatus_t cusolverDnIRSParamsEnableFallback(cusolverDnIRSParams_t params) { return accept(params); }
cusolverStatus_t cusolverDnIRSParamsDisableFallback(cusolverDnIRSParams_t params) { return accept(params); }

cusolverStatus_t cusolverDnIRSInfosCreate(cusolverDnIRSInfos_t* infos) { return create(infos); }
cusolverStatus_t cusolverDnIRSInfosDestroy(cusolverDnIRSInfos_t infos) {
  return destroy(infos, CUSOLVER_STATUS_IRS_INFOS_NOT_INITIALIZED);
}
cusolverStatus_t cusolverDnIRSInfosGetMaxIters(cusolverDnIRSInfos_t infos, int* iterations) {
  return guarded([&] { at(iterations) = historyOf(infos).mostIterations; });
}
// The solvers work in the matrix's own precision, and so never iterate.
cusolverStatus_t cusolverDnIRSInfosGetNiters(cusolverDnIRSInfos_t infos, int* iterations) {
  return guarded([&] {
    historyOf(infos);
    at(iterations) = 0;
  });
}
cusolverStatus_t cusolverDnIRSInfosGetOuterNiters(cusolverDnIRSInfos_t infos, int* iterations) {
  return cusolverDnIRSInfosGetNiters(infos, iterations);
}
