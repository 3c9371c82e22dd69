// How the windows of a pass go over their images, an axis at a time.
#pragma once

#include <numeric>

#include "runtime/libraries/dnn/implicit/products.h"

namespace cocl::dnn::implicit {

// One axis of Patches.
struct Sweep {
  int windows;
  int taps;
  int origin;
  int stride;
  int dilation;
};

inline Patches patchesOf(const View& images, const Sweep& d, const Sweep& h, const Sweep& w) {
  const auto each = [&](int Sweep::* member) { return Point{d.*member, h.*member, w.*member}; };
  return {images,
          each(&Sweep::windows),
          each(&Sweep::taps),
          each(&Sweep::origin),
          each(&Sweep::stride),
          each(&Sweep::dilation)};
}

// Whether each patch is one point, and all points are patches.
inline bool isPointwise(const Patches& patches) {
  const auto is = [](Point a, Point b) { return a.d == b.d && a.h == b.h && a.w == b.w; };
  return patches.taps.volume() == 1 && is(patches.origin, {}) && is(patches.stride, {1, 1, 1}) &&
         is(patches.windows, patches.images.size);
}

// The points of dx along one axis that lie `phase` past a multiple of the stride, and the taps that reach them.
struct Phase {
  Phase(const Sweep& forward, int inputs, int phase)
      : tapStep(forward.stride / std::gcd(forward.stride, forward.dilation)) {
    const auto distanceOf = [&](int tap) { return phase - forward.origin - tap * forward.dilation; };
    while (firstTap < forward.taps && distanceOf(firstTap) % forward.stride != 0) ++firstTap;
    sweep = {(inputs - phase - 1) / forward.stride + 1, (forward.taps - firstTap + tapStep - 1) / tapStep,
             distanceOf(firstTap) / forward.stride, 1, -forward.dilation * tapStep / forward.stride};
  }

  int firstTap = 0;
  int tapStep;
  Sweep sweep{};
};

}  // namespace cocl::dnn::implicit
