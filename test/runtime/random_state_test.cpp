#include "runtime/support/random_state.h"

#include <gtest/gtest.h>

#include <cstdlib>

namespace cocl::runtime {
namespace {

TEST(RandomState, OutlastsADriverThatSeedsAndDraws) {
  srandom(5);
  random();
  const long want = random();
  srandom(5);
  const RandomSnapshot seeded = snapshotOfRandomState();
  random();
  const RandomSnapshot drawn = snapshotOfRandomState();
  {
    const SpareRandomState outer;
    srandom(6);
    const SpareRandomState inner;
    random();
  }
  EXPECT_NE(seeded, drawn);
  EXPECT_EQ(snapshotOfRandomState(), drawn);
  EXPECT_EQ(random(), want);
}

}  // namespace
}  // namespace cocl::runtime
