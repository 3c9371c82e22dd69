// The program's signal settings and floating-point traps outlast the driver's start and builds, and do not break them.
// environment: POCL_KERNEL_CACHE=0 COCL_CACHE_MIB=0
#include <fenv.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <climits>

#include "check.h"

__global__ void misbehave(float* reals, int* integers) {
  reals[1] = 1 / reals[0];
  integers[2] = integers[1] / integers[0];
  integers[3] = integers[1] % (integers[0] - 1);
  integers[4] = 1;
}
__global__ void store(int* word, int value) { *word = value; }

volatile sig_atomic_t seen[NSIG];
void note(int signal) { seen[signal] = seen[signal] + 1; }

void reap(int) {
  const int saved = errno;
  while (waitpid(-1, nullptr, WNOHANG) > 0) {
  }
  errno = saved;
}

// A new size of block is a new build for some drivers.
void build_and_run(int threads) {
  int* word = device_array<int>(1);
  store<<<1, threads>>>(word, threads);
  CHECK(to_host(word, 1)[0] == threads);
}

int main() {
  constexpr int kSignals[] = {SIGUSR1, SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGFPE, SIGSEGV, SIGABRT};
  for (const int number : kSignals) signal(number, note);
  signal(SIGCHLD, SIG_IGN);
  constexpr int kTraps = FE_DIVBYZERO | FE_INVALID | FE_OVERFLOW;
  feenableexcept(kTraps);

  float* reals = to_device(std::vector<float>{0, 0});
  int* integers = to_device(std::vector<int>{0, INT_MIN, 0, 0, 0});
  misbehave<<<1, 1>>>(reals, integers);
  CHECK(std::isinf(to_host(reals, 2)[1]) && to_host(integers, 5)[4] == 1);
  CHECK(fegetexcept() == kTraps);

  CHECK(signal(SIGCHLD, reap) == SIG_IGN);
  for (int threads = 1; threads <= 3; ++threads) build_and_run(threads);
  CHECK(signal(SIGCHLD, SIG_DFL) == reap);
  for (const int number : kSignals) CHECK(raise(number) == 0 && seen[number] == 1);

  // A thread of the driver that took this signal would end the process.
  sigset_t awaited;
  sigemptyset(&awaited);
  sigaddset(&awaited, SIGUSR2);
  OK(sigprocmask(SIG_BLOCK, &awaited, nullptr));
  OK(kill(getpid(), SIGUSR2));
  int number = 0;
  CHECK(sigwait(&awaited, &number) == 0 && number == SIGUSR2);
  return finish();
}
