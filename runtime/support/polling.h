// Waiting with a time limit, which OpenCL's own waits do not have.
#pragma once

#include <chrono>
#include <thread>

namespace cocl::runtime {

// Returns false if the deadline passed before the condition held.
template <class Condition>
bool pollUntil(std::chrono::steady_clock::time_point deadline, const Condition& holds) {
  // Most waits are shorter than the shortest sleep.
  const auto firstSleep = std::chrono::steady_clock::now() + std::chrono::milliseconds(1);
  while (!holds()) {
    const auto now = std::chrono::steady_clock::now();
    if (now >= deadline) return false;
    if (now < firstSleep) {
      std::this_thread::yield();
    } else {
      std::this_thread::sleep_for(std::chrono::microseconds(100));
    }
  }
  return true;
}

template <class Condition>
bool pollFor(std::chrono::steady_clock::duration limit, const Condition& holds) {
  return pollUntil(std::chrono::steady_clock::now() + limit, holds);
}

}  // namespace cocl::runtime
