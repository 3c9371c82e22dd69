#include "runtime/support/random_state.h"

#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <mutex>
#include <utility>

#include "runtime/support/immortal.h"

namespace cocl::runtime {
namespace {

struct Generators {
  std::mutex mutex;
  int users = 0;
  char* programs = nullptr;
  bool isSeeded = false;
  alignas(int) std::array<char, 128> spare{};
};

}  // namespace

SpareRandomState::SpareRandomState() {
  Generators& generators = immortal<Generators>();
  const std::lock_guard lock(generators.mutex);
  if (generators.users++ != 0) return;
  char* spare = generators.spare.data();
  generators.programs =
      std::exchange(generators.isSeeded, true) ? setstate(spare) : initstate(getpid(), spare, generators.spare.size());
}

SpareRandomState::~SpareRandomState() {
  Generators& generators = immortal<Generators>();
  const std::lock_guard lock(generators.mutex);
  if (--generators.users == 0) setstate(generators.programs);
}

// Setting a generator aside writes its position into its first word.
RandomSnapshot snapshotOfRandomState() {
  const SpareRandomState aside;
  RandomSnapshot snapshot{};
  std::copy_n(immortal<Generators>().programs, snapshot.size(), snapshot.begin());
  return snapshot;
}

}  // namespace cocl::runtime
