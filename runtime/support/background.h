// Work that no call of the program waits for.
#pragma once

#include <chrono>
#include <functional>

namespace cocl::runtime::background {

// Runs the job here. An exception ends it and is only logged.
void attempt(const std::function<void()>& job);

// Attempts the job on a thread of its own, unless the process is ending.
// Returns whether it started.
bool start(std::function<void()> job);

// True once `finish` was called. Jobs check it, and skip what they have not begun.
bool ending();

// Refuses new jobs and waits for the running ones, since drivers crash if the process ends during a build.
void finish();

// Keeps a job for the end of the process, when it can no longer slow the program down. It may never run.
void postpone(std::function<void()> job);

// Runs the postponed jobs on this thread, with those that they postpone, and begins none after `limit`.
void runPostponed(std::chrono::steady_clock::duration limit);

}  // namespace cocl::runtime::background
