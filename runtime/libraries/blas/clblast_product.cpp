#include "runtime/libraries/blas/clblast_product.h"

#include <clblast.h>

#include <algorithm>
#include <map>
#include <mutex>
#include <set>
#include <stdexcept>
#include <string>

#include "runtime/api/interop.h"
#include "runtime/libraries/blas/scratch_matrix.h"
#include "runtime/libraries/blas/status.h"

namespace cocl::blas {
namespace {

using Parameters = std::unordered_map<std::string, size_t>;

// No parameter set pads a dimension to more than a multiple of this.
constexpr int64_t kLargestTile = 128;
// CLBlast uses its temporary buffer from the start, so the memory must be aligned for any device.
constexpr int64_t kBufferAlignment = 4096;

void succeed(clblast::StatusCode status) {
  if (status == clblast::StatusCode::kSuccess) return;
  throw std::runtime_error("CLBlast failed with status " + std::to_string(static_cast<int>(status)));
}

// CLBlast's first kernel, which stages both operands in local memory, with tiles of 32 x 32 for 8 x 8 threads.
Parameters smallSquareTiles() {
  return {{"GEMMK", 0}, {"KREG", 1},  {"KWG", 16}, {"KWI", 16}, {"MWG", 32}, {"NWG", 32}, {"MDIMC", 8}, {"NDIMC", 8},
          {"MDIMA", 8}, {"NDIMB", 8}, {"SA", 1},   {"SB", 1},   {"STRM", 1}, {"STRN", 1}, {"VWM", 2},   {"VWN", 2}};
}

cl_device_id deviceOf(cl_command_queue queue) {
  cl_device_id device = nullptr;
  clGetCommandQueueInfo(queue, CL_QUEUE_DEVICE, sizeof(cl_device_id), &device, nullptr);
  return device;
}

void tune(cl_device_id device, clblast::Precision precision) {
  Parameters parameters;
  succeed(clblast::RetrieveParameters(device, "Xgemm", precision, parameters));
  // Before 1.6.3, its second kernel is wrong unless the tiles are square.
  if (parameters["GEMMK"] == 1 && parameters["MWG"] != parameters["NWG"]) parameters = smallSquareTiles();
  succeed(clblast::OverrideParameters(device, "Xgemm", precision, parameters));
  // Products that are small enough for its single-kernel form do not come here.
  succeed(clblast::OverrideParameters(device, "GemmRoutine", precision, {{"XGEMM_MIN_INDIRECT_SIZE", 0}}));
}

// Its tuning knows nothing of the limit that a kernel's registers set. Any GPU runs groups of 64.
void tuneForSmallGroups(cl_command_queue queue, clblast::Precision precision) {
  const std::map<std::string, Parameters> kernels{
      {"Xgemm", smallSquareTiles()},
      {"Copy", {{"COPY_DIMX", 8}, {"COPY_DIMY", 8}, {"COPY_VW", 1}, {"COPY_WPT", 1}}},
      {"Pad", {{"PAD_DIMX", 8}, {"PAD_DIMY", 8}, {"PAD_WPTX", 1}, {"PAD_WPTY", 1}}},
      {"Transpose", {{"TRA_DIM", 8}, {"TRA_PAD", 0}, {"TRA_SHUFFLE", 0}, {"TRA_WPT", 1}}},
      {"Padtranspose", {{"PADTRA_PAD", 0}, {"PADTRA_TILE", 8}, {"PADTRA_WPT", 1}}}};
  for (const auto& [name, parameters] : kernels)
    succeed(clblast::OverrideParameters(deviceOf(queue), name, precision, parameters));
}

bool refusesGroup(clblast::StatusCode status) {
  using enum clblast::StatusCode;
  return status == kInvalidLocalThreadsTotal || status == kInvalidLocalThreadsDim || status == kInvalidLocalMemUsage ||
         status == kOpenCLOutOfResources;
}

// CLBlast's caches are not safe for several threads before 1.6.1.
std::unique_lock<std::mutex> enterClblast(cl_command_queue queue, clblast::Precision precision) {
  static std::mutex mutex;
  static std::set<std::pair<cl_device_id, clblast::Precision>> tuned;
  cl_device_id device = deviceOf(queue);
  std::unique_lock lock(mutex);
  if (tuned.emplace(device, precision).second) tune(device, precision);
  return lock;
}

int64_t span(const Matrix& matrix) {
  return (matrix.rows - 1) * matrix.rowStep + (matrix.columns - 1) * matrix.columnStep + 1;
}

int64_t paddedSize(int64_t rows, int64_t columns) {
  return divideRoundingUp(rows, kLargestTile) * divideRoundingUp(columns, kLargestTile) * kLargestTile * kLargestTile;
}

// CLBlast may copy all three matrices, padded to whole tiles.
int64_t temporaryElements(const Matrix& a, const Matrix& c) {
  return paddedSize(c.rows, a.columns) + paddedSize(a.columns, c.columns) + paddedSize(c.rows, c.columns);
}

interop::Operand operandOf(const Matrix& matrix, int64_t batch) {
  const int64_t size = bytesOf(matrix.type);
  return {static_cast<char*>(matrix.data) + (matrix.offset + batch * matrix.batchStep) * size,
          static_cast<size_t>(span(matrix) * size)};
}

clblast::Transpose transposeOf(const Matrix& matrix) {
  return matrix.rowStep == 1 ? clblast::Transpose::kNo : clblast::Transpose::kYes;
}

size_t leadingDimension(const Matrix& matrix) { return std::max(matrix.rowStep, matrix.columnStep); }

template <class T>
interop::Work product(clblast::Precision precision, const Scalar& alpha, const Matrix& a, const Matrix& b,
                      const Scalar& beta, const Matrix& c) {
  return [=](cl_command_queue queue, std::span<const interop::Binding> bound) {
    const auto lock = enterClblast(queue, precision);
    const auto offset = [&](int operand) { return bound[operand].offset / sizeof(T); };
    const auto multiply = [&] {
      return clblast::Gemm<T>(clblast::Layout::kColMajor, transposeOf(a), transposeOf(b), c.rows, c.columns, a.columns,
                              T(alpha.real), bound[0].buffer, offset(0), leadingDimension(a), bound[1].buffer,
                              offset(1), leadingDimension(b), T(beta.real), bound[2].buffer, offset(2),
                              leadingDimension(c), &queue, nullptr, bound[3].offset == 0 ? bound[3].buffer : nullptr);
    };
    const clblast::StatusCode status = multiply();
    if (!refusesGroup(status)) return succeed(status);
    // Only the last of its kernels writes the result, so nothing has changed yet.
    tuneForSmallGroups(queue, precision);
    succeed(multiply());
  };
}

bool takes(const Matrix& matrix) {
  const bool byColumns = matrix.rowStep == 1 && matrix.columnStep >= matrix.rows;
  const bool byRows = matrix.columnStep == 1 && matrix.rowStep >= matrix.columns;
  const bool isAligned = reinterpret_cast<uintptr_t>(matrix.data) % bytesOf(matrix.type) == 0;
  return (byColumns || byRows) && isAligned && !matrix.shaped && !matrix.indirect &&
         (matrix.type == CUDA_R_32F || matrix.type == CUDA_R_64F) && span(matrix) < INT32_MAX - kBufferAlignment;
}

}  // namespace

bool clblastTakes(const Matrix& a, const Matrix& b, const Matrix& c) {
  // Below this, its copies of the operands do not pay.
  constexpr int64_t kLeastSide = 256;
  const bool fitsItsIndices = temporaryElements(a, c) < INT32_MAX / bytesOf(c.type);
  return std::min({c.rows, c.columns, a.columns}) >= kLeastSide && fitsItsIndices && takes(a) && takes(b) && takes(c);
}

void multiplyWithClblast(cudaStream_t stream, const Scalar& alpha, const Matrix& a, const Matrix& b, const Scalar& beta,
                         const Matrix& c) {
  const int64_t bytes = temporaryElements(a, c) * bytesOf(c.type);
  const Scratch memory(stream, bytes + kBufferAlignment);
  const char* start = static_cast<const char*>(memory.data());
  const interop::Operand temporary{start + -reinterpret_cast<uintptr_t>(start) % kBufferAlignment,
                                   static_cast<size_t>(bytes)};
  const interop::Work work = isDouble(c.type) ? product<double>(clblast::Precision::kDouble, alpha, a, b, beta, c)
                                              : product<float>(clblast::Precision::kSingle, alpha, a, b, beta, c);
  // Its own batched form ignores the offsets and strides of matrices that need no padding.
  for (int64_t batch = 0; batch < c.batches; ++batch)
    check(__coclSubmit(stream, {operandOf(a, batch), operandOf(b, batch), operandOf(c, batch), temporary}, work));
}

}  // namespace cocl::blas
