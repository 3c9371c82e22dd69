#include "runtime/api/thread_state.h"

#include <algorithm>
#include <stop_token>

#include "runtime/api/exit.h"
#include "runtime/api/registry.h"
#include "runtime/support/background.h"

namespace cocl::runtime {
namespace {

void activate(Context& context) {
  // Opening a GPU takes a tenth of a second, so the program's images are read meanwhile.
  std::stop_source opened;
  if (!context.device.capabilities().isCpu()) background::start([stop = opened.get_token()] { readImagesAhead(stop); });
  context.legacyStream();
  opened.request_stop();
  arrangeExit();
  context.active = true;
  renewManagedPointers(context);
}

}  // namespace

void ThreadState::push(Context& context) {
  if (depth == contexts.size()) unsupported(text("a stack of more than ", depth, " contexts"));
  contexts[depth++] = &context;
}

void ThreadState::replaceTop(Context& context) {
  depth = std::max<size_t>(depth, 1);
  contexts[depth - 1] = &context;
}

ThreadState& thisThread() {
  constinit thread_local ThreadState state;
  return state;
}

Context& boundContext() {
  ThreadState& thread = thisThread();
  if (thread.depth == 0) thread.push(primaryContext(deviceAt(0)));
  Context& context = *thread.top();
  require(!context.destroyed, cudaErrorContextIsDestroyed);
  return context;
}

Context& activeContext() {
  Context& context = boundContext();
  if (!context.active) activate(context);
  return context;
}

Context& currentContext() {
  Context& context = activeContext();
  context.check();
  return context;
}

}  // namespace cocl::runtime
