#include "runtime/stream/timings.h"

#include <algorithm>
#include <cstdio>
#include <map>

#include "runtime/stream/stream.h"
#include "runtime/support/files.h"
#include "runtime/support/immortal.h"
#include "runtime/support/log.h"
#include "runtime/support/settings.h"

namespace cocl::runtime::timings {
namespace {

constexpr size_t kMostTraced = 1'000'000;

struct Pending {
  std::string name;
  size_t bytes;
  int device;
  uint64_t stream;
  cl::Event first;
  cl_profiling_info start;  // the moment of `first` at which the work begins
  cl::Event last;
};

struct Total {
  uint64_t calls = 0;
  uint64_t nanoseconds = 0;
  uint64_t longest = 0;
  uint64_t bytes = 0;
};

std::string jsonString(const std::string& words) {
  std::string escaped = "\"";
  for (const char character : words) {
    if (character == '"' || character == '\\') escaped += '\\';
    escaped += static_cast<unsigned char>(character) < ' ' ? ' ' : character;
  }
  return escaped + '"';
}

class TimingLog {
 public:
  void add(Pending work) {
    const std::lock_guard lock(mutex_);
    std::deque<Pending>& queue = pending_[work.stream];
    queue.push_back(std::move(work));
    collect(queue);
  }

  void report() {
    const std::lock_guard lock(mutex_);
    if (std::exchange(reported_, true)) return;
    for (auto& [stream, queue] : pending_) collect(queue);
    printTable();
    const std::string& path = settings().traceFile;
    if (path.empty()) return;
    if (!replaceFile(path, "[" + trace_ + "\n]\n")) say(text("could not write the trace to ", path));
    if (traced_ > kMostTraced) say(text("the trace holds only the first ", kMostTraced, " of ", traced_, " events"));
  }

 private:
  void collect(std::deque<Pending>& queue) {
    for (; !queue.empty(); queue.pop_front()) {
      const Pending& work = queue.front();
      const auto status = cl::info<cl_int>(clGetEventInfo, work.last.get(), CL_EVENT_COMMAND_EXECUTION_STATUS);
      if (status > CL_COMPLETE) return;
      const auto start = cl::info<cl_ulong>(clGetEventProfilingInfo, work.first.get(), work.start);
      const auto end = cl::info<cl_ulong>(clGetEventProfilingInfo, work.last.get(), CL_PROFILING_COMMAND_END);
      if (status == CL_COMPLETE && end >= start) count(work, start, end - start);
    }
  }

  void count(const Pending& work, uint64_t start, uint64_t nanoseconds) {
    Total& total = totals_[work.name];
    total = {total.calls + 1, total.nanoseconds + nanoseconds, std::max(total.longest, nanoseconds),
             total.bytes + work.bytes};
    if (settings().traceFile.empty() || ++traced_ > kMostTraced) return;
    const uint64_t origin = origins_.try_emplace(work.device, start).first->second;
    trace_ += text(trace_.empty() ? "" : ",", "\n{\"ph\":\"X\",\"name\":", jsonString(work.name),
                   ",\"pid\":", work.device, ",\"tid\":", work.stream & UINT32_MAX,
                   ",\"ts\":", static_cast<int64_t>(start - origin), "e-3,\"dur\":", nanoseconds, "e-3}");
  }

  void printTable() const {
    std::vector<std::pair<std::string, Total>> rows(totals_.begin(), totals_.end());
    std::ranges::sort(rows, std::greater(), [](const auto& row) { return row.second.nanoseconds; });
    std::fprintf(stderr, "%12s %8s %12s %12s %12s  %s\n", "total ms", "calls", "mean us", "longest us", "MB", "work");
    for (const auto& [name, total] : rows) {
      const auto microseconds = static_cast<double>(total.nanoseconds) / 1e3;
      std::fprintf(stderr, "%12.3f %8ju %12.1f %12.1f %12.3f  %s\n", microseconds / 1e3, uintmax_t{total.calls},
                   microseconds / static_cast<double>(total.calls), static_cast<double>(total.longest) / 1e3,
                   static_cast<double>(total.bytes) / 1e6, name.c_str());
    }
  }

  std::mutex mutex_;
  std::map<uint64_t, std::deque<Pending>> pending_;  // by stream
  std::map<std::string, Total> totals_;
  std::map<int, uint64_t> origins_;  // each device has its own clock
  std::string trace_;
  size_t traced_ = 0;
  bool reported_ = false;
};

}  // namespace

bool wanted() { return settings().timings; }

void addKernel(const Stream& stream, std::string name, const std::vector<cl::Event>& batches) {
  immortal<TimingLog>().add({std::move(name), 0, stream.device.ordinal(), stream.id, batches.front(),
                             CL_PROFILING_COMMAND_START, batches.back()});
}

void addBetween(const Stream& stream, std::string name, size_t bytes, cl::Event before, cl::Event after) {
  immortal<TimingLog>().add({std::move(name), bytes, stream.device.ordinal(), stream.id, std::move(before),
                             CL_PROFILING_COMMAND_END, std::move(after)});
}

void report() {
  if (wanted()) immortal<TimingLog>().report();
}

}  // namespace cocl::runtime::timings
