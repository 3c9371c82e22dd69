// cocl-self-test. `cocl --self-test` runs it without arguments, for a report. libcocl runs it with some, for a verdict
// on one fast path. It is a program of its own because a driver may crash, and may load an LLVM that clashes with
// cocl's.
#include "runtime/api/self_test.h"

#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <initializer_list>
#include <new>

namespace cocl::runtime {
namespace {

int report() {
  void* shared = mmap(nullptr, sizeof(SelfTestProgress), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (shared == MAP_FAILED) return EXIT_FAILURE;
  auto* progress = new (shared) SelfTestProgress;
  int status = 0;
  for (;;) {
    std::fflush(stdout);
    const pid_t child = fork();
    if (child == 0) std::exit(__coclSelfTest(progress) ? EXIT_SUCCESS : EXIT_FAILURE);
    if (child < 0 || waitpid(child, &status, 0) != child) return EXIT_FAILURE;
    if (!progress->isInCheck) break;
    const char* how = WIFSIGNALED(status) ? strsignal(WTERMSIG(status)) : "the driver ended the process";
    std::printf("FAILED: %s\n", WIFSIGNALED(status) && WTERMSIG(status) == SIGALRM ? "it hangs" : how);
    progress->isInCheck = false;
    ++progress->failures;
  }
  if (WIFSIGNALED(status)) std::printf("\nThe self-test was ended: %s\n", strsignal(WTERMSIG(status)));
  if (status != 0) return EXIT_FAILURE;
  if (progress->failures == 0) {
    std::puts("\nAll checks passed.");
    return EXIT_SUCCESS;
  }
  std::printf("\nChecks that failed: %d\n", progress->failures);
  return EXIT_FAILURE;
}

// Like the translator, it leaves the program no child, and keeps none of its files or its terminal.
int serve(int count, const char* const* request) {
  if (const pid_t successor = fork(); successor != 0) return successor > 0 ? EXIT_SUCCESS : EXIT_FAILURE;
  closefrom(STDERR_FILENO + 1);
  if (std::getenv("COCL_LOG") == nullptr) dup2(STDOUT_FILENO, STDERR_FILENO);
  setsid();
  // The program's own output is not for the checks to add to, or to overwrite.
  for (const char* variable : {"COCL_TIMINGS", "COCL_DUMP_CL", "COCL_LOAD_CL"}) unsetenv(variable);
  __coclServeVerdict(count, request);
  std::_Exit(EXIT_SUCCESS);
}

}  // namespace
}  // namespace cocl::runtime

int main(int argc, char** argv) {
  // Whoever started it may have ignored these.
  for (const int signal : {SIGALRM, SIGCHLD}) std::signal(signal, SIG_DFL);
  return argc > 1 ? cocl::runtime::serve(argc - 1, argv + 1) : cocl::runtime::report();
}
