// For cocl-warm-cache, which is built and installed together with libcocl, so this is no public interface.
#pragma once

#pragma GCC visibility push(default)
extern "C" {
// See ahead/warm_cache.h. It prints its errors.
bool __coclWarmCache(int count, const char* const* arguments);
// See ahead/helper.h.
[[noreturn]] void __coclBuildAhead(unsigned processes);
}
#pragma GCC visibility pop
