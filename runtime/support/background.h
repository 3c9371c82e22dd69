// Work that no call of the program waits for.
#pragma once

#include <functional>

namespace cocl::runtime::background {

// Runs the job on a thread of its own, unless the process is ending. A job that throws is only given up.
void start(std::function<void()> job);

// Tells jobs to skip what they have not begun.
bool ending();

// Drivers crash if the process ends under a build, so this waits for the jobs.
void finish();

}  // namespace cocl::runtime::background
