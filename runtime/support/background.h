// Work that no call of the program waits for.
#pragma once

#include <chrono>
#include <functional>

namespace cocl::runtime::background {

// Runs the job on a thread of its own, unless the process is ending. A job that throws is only given up.
void start(std::function<void()> job);

// Tells jobs to skip what they have not begun.
bool ending();

// Drivers crash if the process ends under a build, so this waits for the jobs.
void finish();

// Keeps a job for the end of the process, where it disturbs nothing. It may never run.
void postpone(std::function<void()> job);

// Runs the postponed jobs on this thread, and begins none after `limit`.
void runPostponed(std::chrono::steady_clock::duration limit);

}  // namespace cocl::runtime::background
