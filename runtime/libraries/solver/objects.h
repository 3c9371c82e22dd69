// What the library's handles point to.
#pragma once

#include <cusolverDn.h>
#include <cusolverSp.h>

#include <atomic>
#include <memory>
#include <optional>

struct cusolverDnContext {
  cudaStream_t stream = nullptr;
  cusolverDeterministicMode_t mode = CUSOLVER_DETERMINISTIC_RESULTS;
};

struct cusolverSpContext {
  cudaStream_t stream = nullptr;
};

// It chooses among algorithms, and each routine has only one.
struct cusolverDnParams {};

// Each system of a batch is factored afresh, so an analysis has nothing to keep.
struct csrqrInfo {};

namespace cocl::solver {

// Shared with the work that sets it, since a program may destroy its object while that is in the stream.
using Residual = std::shared_ptr<std::atomic<double>>;

struct JacobiInfo {
  Residual residual = std::make_shared<std::atomic<double>>(0);
  bool wasBatched = false;
  bool sorts = true;
};

}  // namespace cocl::solver

struct syevjInfo : cocl::solver::JacobiInfo {};
struct gesvdjInfo : cocl::solver::JacobiInfo {};

struct cusolverDnIRSParams {
  std::optional<cudaDataType> type;
  int mostIterations = 50;
};

struct cusolverDnIRSInfos {
  int mostIterations = 0;
};
