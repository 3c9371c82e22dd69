// The streams and events behind the program's handles.
#pragma once

#include <memory>

#include "runtime/stream/context.h"
#include "runtime/stream/event.h"
#include "runtime/support/handle_table.h"
#include "runtime/support/immortal.h"

namespace cocl::runtime {

inline HandleTable<Stream>& streamHandles() { return immortal<HandleTable<Stream>>(); }
inline HandleTable<Event>& eventHandles() { return immortal<HandleTable<Event>>(); }

// Also takes the null stream and the two special ones. Throws a sticky error.
std::shared_ptr<Stream> streamOf(cudaStream_t handle);
inline std::shared_ptr<Stream> defaultStream() { return streamOf(nullptr); }

// Also invalidates the handles of the streams, events, textures, arrays and modules that belong to the context.
void resetContext(Context& context);

}  // namespace cocl::runtime
