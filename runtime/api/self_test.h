// For cocl-self-test, which is built and installed together with libcocl, so this is no public interface.
#pragma once

// Runs every check on each device that a program would see, and prints a report. Returns whether all passed.
extern "C" [[gnu::visibility("default")]] bool __coclSelfTest();
