#include "runtime/libraries/solver/host_work.h"

#include <algorithm>
#include <future>
#include <thread>

#include "runtime/api/host_work.h"
#include "runtime/libraries/solver/status.h"

namespace cocl::solver {
namespace {

bool isContiguous(const Matrix& a) {
  return !a.shaped && !a.conjugate && !a.indirect && (a.rows == 1 || a.rowStep == 1) &&
         (a.columns == 1 || a.columnStep == a.rows) && (a.batches == 1 || a.batchStep == a.rows * a.columns);
}

int64_t bytesIn(const Matrix& a) { return a.rows * a.columns * a.batches * blas::bytesOf(a.type); }

}  // namespace

void copy(cudaStream_t stream, const Matrix& source, const Matrix& out) {
  if (out.empty()) return;
  if (!isContiguous(source) || !isContiguous(out)) return blas::assign(stream, source, out);
  check(cudaMemcpyAsync(addressOf(out), addressOf(source), bytesIn(out), cudaMemcpyDefault, stream));
}

// The operands are packed side by side on the device, so that one transfer takes them to the host and one brings them
// back.
void runOnHost(cudaStream_t stream, const std::vector<HostOperand>& operands, HostWork work) {
  constexpr int64_t kAlignment = 64;
  std::vector<Matrix> packed;
  int64_t bytes = 0;
  for (const auto& [access, a] : operands) {
    packed.push_back(columnMajor(nullptr, a.type, a.rows, a.columns, a.rows).batched(a.batches, a.rows * a.columns));
    packed.back().offset = bytes / blas::bytesOf(a.type);
    bytes += blas::divideRoundingUp(bytesIn(a), kAlignment) * kAlignment;
  }
  if (bytes == 0) return;
  const library::Scratch memory(stream, bytes);
  for (size_t i = 0; i < operands.size(); ++i) {
    packed[i].data = memory.data();
    if (operands[i].access != Access::Write) copy(stream, operands[i].matrix, packed[i]);
  }
  check(__coclSubmitHostWork(stream, memory.data(), bytes, [packed, work = std::move(work)](void* onHost) {
    std::vector<Matrix> views = packed;
    for (Matrix& view : views) view.data = onHost;
    work(views);
  }));
  for (size_t i = 0; i < operands.size(); ++i) {
    if (operands[i].access != Access::Read) copy(stream, packed[i], operands[i].matrix);
  }
}

void forEachMember(const Matrix& batch, const std::function<void(int64_t)>& solve) {
  // A thread takes about as long to start as LAPACK does on this many elements.
  constexpr int64_t kElementsPerThread = 4096;
  // OpenBLAS has buffers for only so many callers, and uses threads of its own for a larger matrix.
  constexpr int64_t kMostThreads = 16, kLargestOrder = 64;
  const int64_t most = std::max(batch.rows, batch.columns) > kLargestOrder ? 1 : kMostThreads;
  const int64_t worthwhile = batch.rows * batch.columns * batch.batches / kElementsPerThread;
  const int64_t threads =
      std::max<int64_t>(std::min<int64_t>({most, worthwhile, std::thread::hardware_concurrency()}), 1);
  const auto solvePart = [&](int64_t part) {
    for (int64_t i = part * batch.batches / threads; i < (part + 1) * batch.batches / threads; ++i) solve(i);
  };
  std::vector<std::future<void>> others;
  for (int64_t part = 1; part < threads; ++part) others.push_back(std::async(solvePart, part));
  solvePart(0);
  for (std::future<void>& other : others) other.get();
}

}  // namespace cocl::solver
