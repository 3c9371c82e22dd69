#include "runtime/api/warm_cache.h"

#include "runtime/ahead/helper.h"
#include "runtime/ahead/warm_cache.h"
#include "runtime/support/log.h"
#include "runtime/support/text.h"

using namespace cocl::runtime;

bool __coclWarmCache(int count, const char* const* arguments) try {
  return warmCache({arguments, arguments + count});
} catch (const std::exception& error) {
  say(text("error: ", error.what()));
  return false;
}

void __coclBuildAhead(unsigned processes) { buildAhead(processes); }
