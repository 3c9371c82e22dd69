// cocl-warm-cache. `cocl --warm-cache` runs it with the files to build for, and libcocl with --ahead, as the helper of
// a running program.
#include "runtime/api/warm_cache.h"

#include <sched.h>
#include <sys/resource.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <fstream>
#include <string_view>

namespace cocl::runtime {
namespace {

// All that it starts inherits this.
bool yieldToEverything() {
  constexpr int kNicest = 19;
  std::ofstream("/proc/self/oom_score_adj") << "1000";
  const sched_param none{};
  const bool isNice = setpriority(PRIO_PROCESS, 0, kNicest) == 0;
  return sched_setscheduler(0, SCHED_IDLE, &none) == 0 || isNice;
}

// Like the translator, it leaves the program no child, and keeps none of its files.
int help(const char* processes) {
  if (const pid_t successor = fork(); successor != 0) return successor > 0 ? EXIT_SUCCESS : EXIT_FAILURE;
  closefrom(STDERR_FILENO + 1);
  dup2(STDOUT_FILENO, STDERR_FILENO);
  // It stays in the program's session, since Linux may share the cores out among sessions whatever their priority.
  if (setpgid(0, 0) != 0 || !yieldToEverything()) return EXIT_FAILURE;
  __coclBuildAhead(std::strtoul(processes, nullptr, 10));
}

}  // namespace
}  // namespace cocl::runtime

int main(int argc, char** argv) {
  // Whoever started it may have ignored these.
  for (const int signal : {SIGTERM, SIGCHLD}) std::signal(signal, SIG_DFL);
  if (argc == 3 && std::string_view(argv[1]) == "--ahead") return cocl::runtime::help(argv[2]);
  return __coclWarmCache(argc - 1, argv + 1) ? EXIT_SUCCESS : EXIT_FAILURE;
}
