// For cocl-self-test, which is built and installed together with libcocl, so this is no public interface.
#pragma once

namespace cocl::runtime {

// How far a report has come. It outlives the process, so that another can go on after a check that crashed.
struct SelfTestProgress {
  int checksBegun = 0;  // counted over all devices
  int failures = 0;
  bool isInCheck = false;
};

}  // namespace cocl::runtime

#pragma GCC visibility push(default)
extern "C" {
// Runs the remaining checks on each device that a program would see, and prints a report. False if it cannot.
bool __coclSelfTest(cocl::runtime::SelfTestProgress* progress);
// See launch/checks/verdict.h.
void __coclServeVerdict(int count, const char* const* request);
}
#pragma GCC visibility pop
