#include "runtime/execution/services.h"

#include <algorithm>
#include <cstdio>
#include <cstring>

#include "runtime/execution/print_format.h"

namespace cocl::runtime {
namespace {

void clear(const Block& buffer) {
  const services::Header header{.fault = services::kNoFault,
                                .capacity = static_cast<uint32_t>(buffer.bytes() - sizeof(services::Header)),
                                .used = 0,
                                .dropped = 0};
  buffer.write(0, &header, sizeof header);
}

[[noreturn]] void raise(uint32_t fault) {
  switch (fault) {
    case services::kAssertFailed: fail(cudaErrorAssert);  // it has printed its own message
    case services::kTrapped: fail(cudaErrorLaunchFailure, "a kernel executed a trap");
    case services::kStackOverflow:
      fail(cudaErrorIllegalAddress, "a kernel overflowed its stack; raise cudaLimitStackSize with cudaDeviceSetLimit");
    case services::kWarpDeadlock:
      fail(cudaErrorLaunchFailure, "a kernel waits in a warp operation for lanes of its mask that never arrive");
    case services::kBadFunctionPointer: fail(cudaErrorInvalidPc, "a kernel called through a bad function pointer");
    default: fail(cudaErrorLaunchFailure, text("a kernel stopped with fault ", fault));
  }
}

}  // namespace

std::shared_ptr<Block> createServicesBuffer(Device& device, size_t recordBytes) {
  auto buffer = allocateBlock(device, MemoryKind::Device, std::max(recordBytes, kAllocationAlignment));
  buffer->zero();
  clear(*buffer);
  return buffer;
}

std::string takeRecords(const Block& buffer, services::Header& header) {
  buffer.read(0, &header, sizeof header);
  if (header.used == 0 && header.dropped == 0 && header.fault == services::kNoFault) return {};
  std::string records(std::min<size_t>(header.used, buffer.bytes() - sizeof header), '\0');
  const std::string zeros = records;
  buffer.read(sizeof header, records.data(), records.size());
  buffer.write(sizeof header, zeros.data(), zeros.size());
  clear(buffer);
  return records;
}

void forEachRecord(std::string_view records, const std::function<void(uint32_t, std::string_view)>& visit) {
  services::Record record{};
  for (; records.size() >= sizeof record; records.remove_prefix(record.bytes)) {
    records.copy(reinterpret_cast<char*>(&record), sizeof record);
    if (record.bytes < sizeof record || record.bytes > records.size()) break;
    visit(record.kind, records.substr(0, record.bytes));
  }
}

void drainServices(const Block& buffer) {
  services::Header header{};
  forEachRecord(takeRecords(buffer, header), [](uint32_t kind, std::string_view record) {
    const std::string line = formatRecord(record.substr(sizeof(services::Record)));
    std::fwrite(line.data(), 1, line.size(), kind == services::kPrintToStderr ? stderr : stdout);
  });
  if (header.used != 0) std::fflush(stdout);
  if (header.dropped != 0) {
    sayOnce("some output of device printf was lost; raise cudaLimitPrintfFifoSize with cudaDeviceSetLimit");
  }
  if (header.fault != services::kNoFault) raise(header.fault);
}

}  // namespace cocl::runtime
