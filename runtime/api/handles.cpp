#include "runtime/api/handles.h"

#include "runtime/api/modules.h"
#include "runtime/api/thread_state.h"
#include "runtime/support/process_state.h"
#include "runtime/texture/texture.h"

namespace cocl::runtime {
namespace {

struct ThreadStreamOwner {
  ~ThreadStreamOwner() {
    if (isForkedChild()) return;
    for (Context* context : allContexts()) context->releaseThreadStream();
  }
};

}  // namespace

std::shared_ptr<Stream> streamOf(cudaStream_t handle) {
  if (handle == nullptr) handle = thisThread().nullStreamIsPerThread ? cudaStreamPerThread : cudaStreamLegacy;
  if (handle == cudaStreamLegacy) return currentContext().legacyStream().shared_from_this();
  if (handle == cudaStreamPerThread) {
    Context& context = currentContext();
    thread_local const ThreadStreamOwner owner;
    return context.threadStream();
  }
  auto stream = streamHandles().get(handle);
  stream->context.check();
  return stream;
}

void resetContext(Context& context) {
  const auto owned = [&](const auto& object) { return &object.context == &context; };
  streamHandles().removeIf(owned);
  eventHandles().removeIf(owned);
  textureHandles().removeIf(owned);
  arrayHandles().removeIf(owned);
  mipmapHandles().removeIf(owned);
  moduleHandles().removeIf(owned);
  functionHandles().removeIf(owned);
  context.reset();
}

}  // namespace cocl::runtime
