#include "runtime/program/guard.h"

#include "runtime/stream/context.h"

namespace cocl::runtime {
namespace {

constexpr UtilityKernel kRelay{"the kernel that passes a fault on", R"(
kernel void run(global char* from, ulong fromOffset, global char* to, ulong toOffset) {
  uint fault = from ? *(global uint*)(from + fromOffset) : 0;
  if (fault) *(global uint*)(to + toOffset) = fault;
})"};

// Where the list of the kernel's parameters ends.
size_t endOfParameters(const std::string& source, const std::string& entry) {
  const size_t end = source.find(')', source.rfind(text("void ", entry, "(")));
  if (end == std::string::npos) fail(cudaErrorInvalidPtx, text("the OpenCL C does not define the kernel ", entry));
  return end;
}

// A kernel's own fault would turn away only some threads of a block that is just starting, and the others would wait
// at a barrier for ever. NVIDIA's barriers do not wait for threads that have ended.
bool needsSteadyWord(const image::KernelCode& code) {
  return code.takes(image::ArgumentKind::Services) &&
         (code.profile == image::Profile::Portable || code.profile == image::Profile::SubGroup);
}

}  // namespace

bool isAlwaysGuarded(const image::KernelCode& code) {
  return runsBlockInOneItem(code.profile) || code.takes(image::ArgumentKind::Services);
}

void addParameters(std::string& source, const std::string& entry, std::string_view declarations) {
  constexpr std::string_view kNone = "void";
  const size_t end = endOfParameters(source, entry);
  if (std::string_view(source).substr(0, end).ends_with(text("(", kNone))) {
    source.replace(end - kNone.size(), kNone.size(), declarations);
  } else {
    source.insert(end, text(", ", declarations));
  }
}

// No line is added, so that a driver's messages fit the source that COCL_DUMP_CL saves.
void addGuard(std::string& source, const std::string& entry, const Quirks& quirks) {
  addParameters(source, entry, "global const char* cocl_guard, ulong cocl_guard_offset");
  const size_t body = source.find('{', endOfParameters(source, entry)) + 1;
  source.insert(body, " if (cocl_guard && *(global const uint*)(cocl_guard + cocl_guard_offset)) return;");
  if (!quirks.needsBarrierAtJoins || source.find("barrier(") == std::string::npos) return;
  // The guard has made every barrier conditional, so the threads must meet once more where all ways join.
  constexpr std::string_view kReturn = "return;";
  for (size_t at = body; (at = source.find(kReturn, at)) != std::string::npos;)
    source.replace(at, kReturn.size(), "goto cocl_end;");
  source.insert(source.rfind('}'), "cocl_end: barrier(CLK_LOCAL_MEM_FENCE); ");
}

GuardWord prepareGuard(Stream& stream, const image::KernelCode& code) {
  StreamServices& services = stream.services;
  for (auto& source : services.takeInherited()) {
    const Block& from = source->buffer();
    const Block& to = services.borrow(stream.context).buffer();
    stream.append([&](cl_command_queue queue) {
      stream.device.enqueue(queue, kRelay, from.buffer(), uint64_t{from.bufferOffset()}, to.buffer(),
                            uint64_t{to.bufferOffset()});
    });
    services.hold(std::move(source), stream.noteServicesUse());
  }
  if (!services.own()) return {};
  const Block& own = services.own()->buffer();
  if (!needsSteadyWord(code)) return {&own, offsetof(services::Header, fault)};
  const size_t spare = services.own()->spareWordOffset();
  stream.append([&](cl_command_queue queue) {
    CL_CALL(clEnqueueCopyBuffer, queue, own.buffer(), own.buffer(), own.bufferOffset(), own.bufferOffset() + spare,
            sizeof(uint32_t), 0, nullptr, nullptr);
  });
  return {&own, spare};
}

}  // namespace cocl::runtime
