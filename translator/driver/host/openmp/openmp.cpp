// The OpenMP calls that clang emits, written over libgomp.
//
// Clang compiles the host code of CUDA sources, but gcc compiles and links the rest of a program, often without cocl
// taking part. With both libomp and libgomp in it, omp_get_thread_num would ask the wrong one and quietly return 0.
// So this file is linked, as bitcode, into each object that uses OpenMP, and the program needs only libgomp.
//
// Clang passes a source location and a thread id to nearly every function. libgomp needs neither.
#include <algorithm>
#include <array>
#include <atomic>
#include <cstdarg>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <new>
#include <type_traits>
#include <utility>
#include <vector>

#include "omp.h"

extern "C" {
using Callback = void (*)(void*);
void GOMP_parallel(Callback work, void* data, unsigned threads, unsigned flags);
void GOMP_parallel_start(Callback work, void* data, unsigned threads);
void GOMP_parallel_end();
void GOMP_barrier();
bool GOMP_single_start();
void GOMP_critical_start();
void GOMP_critical_end();
void GOMP_critical_name_start(void** lock);
void GOMP_critical_name_end(void** lock);
bool GOMP_loop_dynamic_start(long start, long end, long step, long chunk, long* first, long* last);
bool GOMP_loop_guided_start(long start, long end, long step, long chunk, long* first, long* last);
bool GOMP_loop_runtime_start(long start, long end, long step, long* first, long* last);
bool GOMP_loop_runtime_next(long* first, long* last);
bool GOMP_loop_ordered_static_start(long start, long end, long step, long chunk, long* first, long* last);
bool GOMP_loop_ordered_dynamic_start(long start, long end, long step, long chunk, long* first, long* last);
bool GOMP_loop_ordered_runtime_next(long* first, long* last);
void GOMP_loop_end_nowait();
void GOMP_ordered_start();
void GOMP_ordered_end();
void GOMP_task(Callback work, void* data, void (*copy)(void*, void*), long size, long alignment, bool deferred,
               unsigned flags, void** dependences, int priority, void* detach);
void GOMP_taskwait();
void GOMP_taskyield();
void GOMP_taskgroup_start();
void GOMP_taskgroup_end();
}

// The lock of a critical section without a name, if the object has one.
extern void* unnamedCriticalLock __asm__(".gomp_critical_user_.var") __attribute__((weak));

namespace {

constexpr size_t kMostSharedVariables = 256;

// Clang's numbers for schedules.
enum Schedule : int32_t {
  kStaticChunked = 33,
  kStatic = 34,
  kGuided = 36,
  kRuntime = 37,
  kStaticBalancedChunked = 45,
  kOrderedStaticChunked = 65,
  kOrderedStatic = 66,
  kModifiers = 3 << 29,
};

struct Region {
  void (*body)();
  std::array<void*, kMostSharedVariables> shared;
};

thread_local unsigned nextTeamSize = 0;
thread_local unsigned nextBinding = 0;

// The body takes one parameter for each shared variable. The calling convention lets a caller pass more.
template <size_t... kIndices>
void runRegion(const Region& region, std::index_sequence<kIndices...> /*indices*/) {
  int32_t thread = omp_get_thread_num();
  using Body = void (*)(int32_t*, int32_t*, std::conditional_t<true, void*, decltype(kIndices)>...);
  reinterpret_cast<Body>(region.body)(&thread, &thread, region.shared[kIndices]...);
}

// Clang has normalised the loop to run from `lower` to `upper` in steps of 1.
template <class Index>
void shareStatically(int32_t schedule, int32_t* isLast, Index* lower, Index* upper, std::make_signed_t<Index>* stride,
                     int64_t chunk) {
  const int64_t threads = omp_get_num_threads();
  const int64_t thread = omp_get_thread_num();
  const int64_t count = *upper < *lower ? 0 : static_cast<int64_t>(*upper - *lower) + 1;
  const int32_t kind = schedule & ~kModifiers;
  int64_t first = 0;
  if (kind == kStaticChunked || kind == kStaticBalancedChunked) {
    chunk = std::clamp<int64_t>(chunk, 1, std::max<int64_t>(count, 1));
    first = std::min(thread * chunk, count);
    *stride = std::min(threads * chunk, count);
    *isLast = count > 0 && thread == (count - 1) / chunk % threads;
  } else {
    first = thread * (count / threads) + std::min(thread, count % threads);
    chunk = count / threads + (thread < count % threads ? 1 : 0);
    *stride = count;
    *isLast = chunk > 0 && first + chunk == count;
  }
  *lower += first;
  *upper = *lower + chunk - 1;
}

// libgomp hands out the first chunk when a loop starts, and clang asks for it afterwards.
struct Loop {
  long first = 0;
  long last = 0;
  long end = 0;
  bool ordered = false;
  bool isFresh = false;
  bool hasChunk = false;
};

Loop& currentLoop() {
  thread_local std::vector<Loop> byLevel;
  const size_t level = omp_get_level();
  if (byLevel.size() <= level) byLevel.resize(level + 1);
  return byLevel[level];
}

void startLoop(int32_t schedule, long start, long end, long chunk) {
  const int32_t kind = schedule & ~kModifiers;
  Loop& loop = currentLoop() = {.end = end, .ordered = kind >= kOrderedStaticChunked, .isFresh = true};
  if (kind == kRuntime) {
    loop.hasChunk = GOMP_loop_runtime_start(start, end, 1, &loop.first, &loop.last);
    return;
  }
  auto* begin = kind == kGuided ? GOMP_loop_guided_start : GOMP_loop_dynamic_start;
  if (loop.ordered) begin = kind <= kOrderedStatic ? GOMP_loop_ordered_static_start : GOMP_loop_ordered_dynamic_start;
  loop.hasChunk = begin(start, end, 1, kind == kOrderedStatic ? 0 : std::max(chunk, 1L), &loop.first, &loop.last);
}

template <class Index>
int32_t nextChunk(int32_t* isLast, Index* lower, Index* upper, std::make_signed_t<Index>* stride) {
  Loop& loop = currentLoop();
  if (!std::exchange(loop.isFresh, false)) {
    loop.hasChunk = (loop.ordered ? GOMP_loop_ordered_runtime_next : GOMP_loop_runtime_next)(&loop.first, &loop.last);
  }
  if (!loop.hasChunk) {
    GOMP_loop_end_nowait();
    return 0;
  }
  *isLast = loop.last == loop.end;
  *lower = loop.first;
  *upper = loop.last - 1;
  *stride = 1;
  return 1;
}

// Clang's layout. The task's private variables follow.
struct Task {
  void* shared;
  int32_t (*body)(int32_t thread, Task* task);
  int32_t part;
  int32_t (*destroy)(int32_t thread, Task* task);
};

// Precedes the task in its allocation. An untied task submits itself again for each of its parts, which
// must run within the one task that libgomp knows, or a taskwait would not wait for them.
struct alignas(64) TaskHeader {
  bool hasDestructors = false;
  bool hasStarted = false;
  bool hasAnotherPart = false;
};
constexpr int32_t kHasDestructors = 8;

TaskHeader* headerOf(Task* task) { return reinterpret_cast<TaskHeader*>(task) - 1; }

void finishTask(Task* task) {
  TaskHeader* header = headerOf(task);
  while (std::exchange(header->hasAnotherPart, false)) task->body(omp_get_thread_num(), task);
  if (header->hasDestructors) task->destroy(omp_get_thread_num(), task);
  operator delete(header, std::align_val_t{alignof(TaskHeader)});
}

void submitTask(Task* task, bool deferred) {
  TaskHeader* header = headerOf(task);
  header->hasAnotherPart = std::exchange(header->hasStarted, true);
  if (header->hasAnotherPart) return;
  const auto run = [](void* data) {
    Task* self = *static_cast<Task**>(data);
    self->body(omp_get_thread_num(), self);
    finishTask(self);
  };
  GOMP_task(run, &task, nullptr, sizeof(Task*), alignof(Task*), deferred, 0, nullptr, 0, nullptr);
}

}  // namespace

extern "C" {

int32_t __kmpc_global_thread_num(void*) { return omp_get_thread_num(); }
void __kmpc_push_num_threads(void*, int32_t, int32_t threads) { nextTeamSize = threads; }
void __kmpc_push_proc_bind(void*, int32_t, int32_t binding) { nextBinding = binding; }

void __kmpc_fork_call(void*, int32_t count, void (*body)(), ...) {
  if (static_cast<size_t>(count) > kMostSharedVariables) {
    std::fprintf(stderr, "cocl: a parallel region shares more than %zu variables\n", kMostSharedVariables);
    std::abort();
  }
  Region region{.body = body, .shared = {}};
  va_list arguments;
  va_start(arguments, body);
  for (int32_t i = 0; i < count; ++i) region.shared[i] = va_arg(arguments, void*);
  va_end(arguments);
  const auto run = [](void* data) {
    runRegion(*static_cast<Region*>(data), std::make_index_sequence<kMostSharedVariables>());
  };
  GOMP_parallel(run, &region, std::exchange(nextTeamSize, 0), std::exchange(nextBinding, 0));
}

void __kmpc_serialized_parallel(void*, int32_t) {
  nextTeamSize = nextBinding = 0;
  GOMP_parallel_start(nullptr, nullptr, 1);
}
void __kmpc_end_serialized_parallel(void*, int32_t) { GOMP_parallel_end(); }

#define COCL_LOOP_FUNCTIONS(suffix, Index, Step)                                                                     \
  void __kmpc_for_static_init_##suffix(void*, int32_t, int32_t schedule, int32_t* isLast,                            \
                                       std::add_pointer_t<Index> lower, std::add_pointer_t<Index> upper,             \
                                       std::add_pointer_t<Step> stride, Step, Step chunk) {                          \
    shareStatically(schedule, isLast, lower, upper, stride, chunk);                                                  \
  }                                                                                                                  \
  void __kmpc_dispatch_init_##suffix(void*, int32_t, int32_t schedule, Index lower, Index upper, Step, Step chunk) { \
    startLoop(schedule, static_cast<long>(lower), static_cast<long>(upper) + 1, chunk);                              \
  }                                                                                                                  \
  int32_t __kmpc_dispatch_next_##suffix(void*, int32_t, int32_t* isLast, std::add_pointer_t<Index> lower,            \
                                        std::add_pointer_t<Index> upper, std::add_pointer_t<Step> stride) {          \
    return nextChunk(isLast, lower, upper, stride);                                                                  \
  }                                                                                                                  \
  void __kmpc_dispatch_fini_##suffix(void*, int32_t) {}
COCL_LOOP_FUNCTIONS(4, int32_t, int32_t)
COCL_LOOP_FUNCTIONS(4u, uint32_t, int32_t)
COCL_LOOP_FUNCTIONS(8, int64_t, int64_t)
COCL_LOOP_FUNCTIONS(8u, uint64_t, int64_t)

// libgomp keeps no state for the constructs that these end.
void __kmpc_for_static_fini(void*, int32_t) {}
void __kmpc_dispatch_deinit(void*, int32_t) {}
void __kmpc_end_master(void*, int32_t) {}
void __kmpc_end_single(void*, int32_t) {}

void __kmpc_barrier(void*, int32_t) { GOMP_barrier(); }
void __kmpc_flush(void*) { std::atomic_thread_fence(std::memory_order_seq_cst); }
int32_t __kmpc_master(void*, int32_t) { return omp_get_thread_num() == 0; }
int32_t __kmpc_single(void*, int32_t) { return GOMP_single_start(); }
void __kmpc_ordered(void*, int32_t) { GOMP_ordered_start(); }
void __kmpc_end_ordered(void*, int32_t) { GOMP_ordered_end(); }

void __kmpc_critical(void*, int32_t, void** lock) {
  lock == &unnamedCriticalLock ? GOMP_critical_start() : GOMP_critical_name_start(lock);
}
void __kmpc_end_critical(void*, int32_t, void** lock) {
  lock == &unnamedCriticalLock ? GOMP_critical_end() : GOMP_critical_name_end(lock);
}

// The result 1 has each thread fold its own part into the shared variables, and then call the end function.
int32_t __kmpc_reduce_nowait(void*, int32_t, int32_t, size_t, void*, void*, void** lock) {
  GOMP_critical_name_start(lock);
  return 1;
}
void __kmpc_end_reduce_nowait(void*, int32_t, void** lock) { GOMP_critical_name_end(lock); }
int32_t __kmpc_reduce(void*, int32_t, int32_t, size_t, void*, void*, void** lock) {
  GOMP_critical_name_start(lock);
  return 1;
}
void __kmpc_end_reduce(void*, int32_t, void** lock) {
  GOMP_critical_name_end(lock);
  GOMP_barrier();
}

Task* __kmpc_omp_task_alloc(void*, int32_t, int32_t flags, size_t taskBytes, size_t sharedBytes,
                            int32_t (*body)(int32_t, Task*)) {
  taskBytes = (taskBytes + alignof(void*) - 1) / alignof(void*) * alignof(void*);
  void* memory = operator new(sizeof(TaskHeader) + taskBytes + sharedBytes, std::align_val_t{alignof(TaskHeader)});
  auto* header = new (memory) TaskHeader{.hasDestructors = (flags & kHasDestructors) != 0};
  auto* bytes = reinterpret_cast<std::byte*>(header + 1);
  return new (bytes) Task{.shared = bytes + taskBytes, .body = body, .part = 0, .destroy = nullptr};
}

int32_t __kmpc_omp_task(void*, int32_t, Task* task) {
  submitTask(task, true);
  return 0;
}

// Running each task that has dependences at once, in program order, satisfies all of them.
int32_t __kmpc_omp_task_with_deps(void*, int32_t, Task* task, int32_t, void*, int32_t, void*) {
  submitTask(task, false);
  return 0;
}

void __kmpc_omp_task_begin_if0(void*, int32_t, Task* task) { headerOf(task)->hasStarted = true; }
void __kmpc_omp_task_complete_if0(void*, int32_t, Task* task) { finishTask(task); }
void __kmpc_taskgroup(void*, int32_t) { GOMP_taskgroup_start(); }
void __kmpc_end_taskgroup(void*, int32_t) { GOMP_taskgroup_end(); }

int32_t __kmpc_omp_taskwait(void*, int32_t) {
  GOMP_taskwait();
  return 0;
}

int32_t __kmpc_omp_taskyield(void*, int32_t, int32_t) {
  GOMP_taskyield();
  return 0;
}
}
