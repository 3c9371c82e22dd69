// OpenMP in the host code of a CUDA source, on gcc's runtime.
// flags: -Xcompiler -fopenmp -O2
#include <omp.h>

#include <algorithm>
#include <string>

#include "check.h"

constexpr int kThreads = 3;

// Every iteration runs once, and the last one is known, whatever the schedule.
#define PRAGMA(...) _Pragma(#__VA_ARGS__)
#define CHECK_SCHEDULE(Index, ...)                                                      \
  for (const int count : {1, 2, 3, 10, 101}) {                                          \
    std::vector<int> visits(count);                                                     \
    long sum = 0;                                                                       \
    long last = -1;                                                                     \
    PRAGMA(omp parallel for schedule(__VA_ARGS__) reduction(+ : sum) lastprivate(last)) \
    for (Index i = 0; i < static_cast<Index>(count); ++i) {                             \
      ++visits[i];                                                                      \
      sum += last = i;                                                                  \
    }                                                                                   \
    CHECK(std::count(visits.begin(), visits.end(), 1) == count);                        \
    CHECK(sum == count * (count - 1) / 2 && last == count - 1);                         \
  }

void checkLoops() {
  CHECK_SCHEDULE(int, static)
  CHECK_SCHEDULE(unsigned, static, 4)
  CHECK_SCHEDULE(size_t, static)
  CHECK_SCHEDULE(int, static, 1)
  CHECK_SCHEDULE(long, dynamic, 3)
  CHECK_SCHEDULE(size_t, guided)
  CHECK_SCHEDULE(int, runtime)
  CHECK_SCHEDULE(int, auto)

  std::string order;
#pragma omp parallel for ordered schedule(dynamic)
  for (char c = 'a'; c <= 'h'; ++c) {
#pragma omp ordered
    order += c;
  }
  CHECK(order == "abcdefgh");
}

void checkTeams() {
  int threads = 0;
  int once = 0;
  int sections = 0;
#pragma omp parallel num_threads(4)
  {
#pragma omp critical
    threads |= 1 << omp_get_thread_num();
#pragma omp barrier
    CHECK(threads == 15);
#pragma omp single
    ++once;
#pragma omp master
    once += 10;
#pragma omp sections reduction(| : sections)
    {
      sections |= 1;
#pragma omp section
      sections |= 2;
    }
#pragma omp parallel if (threads == 0)
    CHECK(omp_get_num_threads() == 1 && omp_get_level() == 2);
  }
  CHECK(once == 11 && sections == 3);
}

int fibonacci(int n) {
  if (n < 2) return n;
  int first = 0;
  int second = 0;
#pragma omp task shared(first) untied
  first = fibonacci(n - 1);
#pragma omp task shared(second) if (n > 5)
  second = fibonacci(n - 2);
#pragma omp taskwait
  return first + second;
}

int main() {
  omp_set_num_threads(kThreads);
  checkLoops();
  checkTeams();
#pragma omp parallel
#pragma omp single
  CHECK(omp_get_num_threads() == kThreads && fibonacci(12) == 144);
  return finish();
}
