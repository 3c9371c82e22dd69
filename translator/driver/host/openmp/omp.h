/* OpenMP 4.5's host functions, with libgomp's layouts. Clang cannot read gcc's own omp.h. */
#ifndef _OMP_H
#define _OMP_H 1

typedef struct {
  int opaque;
} omp_lock_t;

typedef struct {
  void* opaque[2];
} omp_nest_lock_t;

typedef enum omp_sched_t {
  omp_sched_static = 1,
  omp_sched_dynamic = 2,
  omp_sched_guided = 3,
  omp_sched_auto = 4,
  omp_sched_monotonic = 0x80000000U
} omp_sched_t;

typedef enum omp_proc_bind_t {
  omp_proc_bind_false = 0,
  omp_proc_bind_true = 1,
  omp_proc_bind_master = 2,
  omp_proc_bind_close = 3,
  omp_proc_bind_spread = 4
} omp_proc_bind_t;

extern "C" {

int omp_get_thread_num() noexcept;
int omp_get_num_threads() noexcept;
int omp_get_max_threads() noexcept;
void omp_set_num_threads(int count) noexcept;
int omp_get_thread_limit() noexcept;
int omp_get_num_procs() noexcept;
int omp_in_parallel() noexcept;
int omp_in_final() noexcept;
int omp_get_dynamic() noexcept;
void omp_set_dynamic(int enabled) noexcept;
int omp_get_nested() noexcept;
void omp_set_nested(int enabled) noexcept;
int omp_get_cancellation() noexcept;
int omp_get_max_task_priority() noexcept;
void omp_get_schedule(omp_sched_t* kind, int* chunk) noexcept;
void omp_set_schedule(omp_sched_t kind, int chunk) noexcept;

int omp_get_level() noexcept;
int omp_get_active_level() noexcept;
int omp_get_max_active_levels() noexcept;
void omp_set_max_active_levels(int levels) noexcept;
int omp_get_ancestor_thread_num(int level) noexcept;
int omp_get_team_size(int level) noexcept;

omp_proc_bind_t omp_get_proc_bind() noexcept;
int omp_get_num_places() noexcept;
int omp_get_place_num() noexcept;
int omp_get_place_num_procs(int place) noexcept;
void omp_get_place_proc_ids(int place, int* ids) noexcept;
int omp_get_partition_num_places() noexcept;
void omp_get_partition_place_nums(int* places) noexcept;

int omp_get_num_devices() noexcept;
int omp_get_default_device() noexcept;
void omp_set_default_device(int device) noexcept;
int omp_get_initial_device() noexcept;
int omp_is_initial_device() noexcept;
int omp_get_num_teams() noexcept;
int omp_get_team_num() noexcept;

void omp_init_lock(omp_lock_t* lock) noexcept;
void omp_destroy_lock(omp_lock_t* lock) noexcept;
void omp_set_lock(omp_lock_t* lock) noexcept;
void omp_unset_lock(omp_lock_t* lock) noexcept;
int omp_test_lock(omp_lock_t* lock) noexcept;
void omp_init_nest_lock(omp_nest_lock_t* lock) noexcept;
void omp_destroy_nest_lock(omp_nest_lock_t* lock) noexcept;
void omp_set_nest_lock(omp_nest_lock_t* lock) noexcept;
void omp_unset_nest_lock(omp_nest_lock_t* lock) noexcept;
int omp_test_nest_lock(omp_nest_lock_t* lock) noexcept;

double omp_get_wtime() noexcept;
double omp_get_wtick() noexcept;
}

#endif
