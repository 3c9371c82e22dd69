#include "runtime/support/machine_share.h"

#include <sched.h>

#include <algorithm>
#include <filesystem>
#include <sstream>

#include "runtime/support/bytes.h"
#include "runtime/support/files.h"

namespace cocl::runtime {
namespace {

constexpr uint64_t kCompilerBytes = 512 * kMiB;

// The rest of the line that starts so.
std::string lineOf(const std::string& file, const std::string& start) {
  const std::string lines = "\n" + readFile(file).value_or("");
  const size_t found = lines.find("\n" + start);
  if (found == std::string::npos) return {};
  const size_t rest = found + 1 + start.size();
  return lines.substr(rest, lines.find('\n', rest) - rest);
}

// Zero for "max", -1 or nothing, all of which mean that there is no limit.
uint64_t numberAt(const std::string& words, int position = 0) {
  std::istringstream stream(words);
  int64_t number = 0;
  for (int read = 0; read <= position; ++read) stream >> number;
  return stream && number > 0 ? number : 0;
}

}  // namespace

MachineShare::MachineShare() {
  if (cpu_set_t allowed; sched_getaffinity(0, sizeof allowed, &allowed) == 0) cores = CPU_COUNT(&allowed);
  if (const uint64_t free = numberAt(lineOf("/proc/meminfo", "MemAvailable:"))) freeBytes = free * kKiB;

  const auto limitTime = [&](uint64_t quota, uint64_t period) {
    if (quota == 0 || period == 0 || quota >= cores * period) return;
    hasQuota = true;
    cores = roundUp(quota, period) / period;
  };
  const auto limitMemory = [&](uint64_t limit, uint64_t used) {
    if (limit != 0) freeBytes = std::min(freeBytes, limit - std::min(limit, used));
  };
  const std::string root = "/sys/fs/cgroup";
  const auto number = [&](const std::string& file, const std::string& label = {}) {
    return numberAt(lineOf(root + file, label));
  };
  // Version 1, as a container sees it.
  limitTime(number("/cpu/cpu.cfs_quota_us"), number("/cpu/cpu.cfs_period_us"));
  limitMemory(number("/memory/memory.limit_in_bytes"), number("/memory/memory.stat", "total_rss "));
  for (std::filesystem::path group = lineOf("/proc/self/cgroup", "0::");; group = group.parent_path()) {
    const std::string time = lineOf(root + group.string() + "/cpu.max", "");
    limitTime(numberAt(time), numberAt(time, 1));
    limitMemory(number(group / "memory.max"), number(group / "memory.stat", "anon "));
    if (!group.has_relative_path()) break;
  }
}

size_t MachineShare::roomForCompilers() const { return std::min<uint64_t>(cores, freeBytes / 2 / kCompilerBytes); }

}  // namespace cocl::runtime
