#include "runtime/stream/report_buffer.h"

#include <algorithm>
#include <cstdio>
#include <cstring>

#include "runtime/stream/context.h"
#include "runtime/stream/print_format.h"
#include "runtime/support/log.h"

namespace cocl::runtime {
namespace {

constexpr size_t kSpareBytes = 16;
constexpr size_t kIdleBuffersKept = 4;

size_t bufferBytesFor(size_t recordBytes) {
  return sizeof(kernel_abi::Header) + roundUp(recordBytes, 16) + kSpareBytes;
}

void writeHeader(const Block& buffer, size_t capacity) {
  const kernel_abi::Header header{
      .fault = kernel_abi::kNoFault, .capacity = static_cast<uint32_t>(capacity), .used = 0, .dropped = 0};
  buffer.write(0, &header, sizeof header);
}

std::shared_ptr<Block> allocateBuffer(Device& device, size_t recordBytes, bool zeroed) {
  auto buffer = allocateBlock(device, MemoryKind::Device, bufferBytesFor(recordBytes));
  const uint32_t zero = 0;
  zeroed ? buffer->zero() : buffer->write(buffer->bytes() - kSpareBytes, &zero, sizeof zero);
  writeHeader(*buffer, buffer->bytes() - sizeof(kernel_abi::Header) - kSpareBytes);
  return buffer;
}

std::string readRecords(const Block& buffer, kernel_abi::Header& header) {
  buffer.read(0, &header, sizeof header);
  std::string records(std::min<size_t>(header.used, buffer.bytes() - sizeof header), '\0');
  buffer.read(sizeof header, records.data(), records.size());
  return records;
}

Error errorOf(uint32_t fault) {
  switch (fault) {
    case kernel_abi::kAssertFailed: return {cudaErrorAssert, ""};  // it has printed its own message
    case kernel_abi::kTrapped: return {cudaErrorLaunchFailure, "a kernel executed a trap"};
    case kernel_abi::kStackOverflow:
      return {cudaErrorIllegalAddress,
              "a kernel overflowed its stack; raise cudaLimitStackSize with cudaDeviceSetLimit"};
    case kernel_abi::kWarpDeadlock:
      return {cudaErrorLaunchFailure, "a kernel waits in a warp operation for lanes of its mask that never arrive"};
    case kernel_abi::kBadFunctionPointer: return {cudaErrorInvalidPc, "a kernel called through a bad function pointer"};
    default: return {cudaErrorLaunchFailure, text("a kernel stopped with fault ", fault)};
  }
}

}  // namespace

std::shared_ptr<Block> createRecordBuffer(Device& device, size_t recordBytes) {
  return allocateBuffer(device, recordBytes, true);
}

std::string takeRecords(const Block& buffer, kernel_abi::Header& header) {
  std::string records = readRecords(buffer, header);
  if (header.used == 0 && header.dropped == 0) return {};
  const std::string zeros(records.size(), '\0');
  buffer.write(sizeof header, zeros.data(), zeros.size());
  writeHeader(buffer, header.capacity);
  return records;
}

void forEachRecord(std::string_view records, const std::function<void(uint32_t, std::string_view)>& visit) {
  kernel_abi::Record record{};
  for (; records.size() >= sizeof record; records.remove_prefix(record.bytes)) {
    records.copy(reinterpret_cast<char*>(&record), sizeof record);
    if (record.bytes < sizeof record || record.bytes > records.size()) break;
    visit(record.kind, records.substr(0, record.bytes));
  }
}

ReportLease::ReportLease(Context& context)
    : context_(context),
      buffer_(context.idleReportBuffers.take(context.device, context.limit(cudaLimitPrintfFifoSize))) {}

ReportLease::~ReportLease() {
  if (!open_ && !faulted_) context_.idleReportBuffers.giveBack(std::move(buffer_));
}

size_t ReportLease::spareWordOffset() const { return buffer_->bytes() - kSpareBytes; }

void ReportLease::drain() {
  const std::lock_guard lock(mutex_);
  if (open_) empty();
}

void ReportLease::close() {
  const std::lock_guard lock(mutex_);
  if (open_) empty();
  open_ = false;
}

// A thread prints its message before it sets the fault, so that record is whole even if the kernel still runs.
void ReportLease::noteFault() {
  const std::lock_guard lock(mutex_);
  kernel_abi::Header header{};
  if (open_) buffer_->read(0, &header, sizeof header);
  if (header.fault != kernel_abi::kNoFault) empty();
}

void ReportLease::empty() {
  kernel_abi::Header header{};
  forEachRecord(readRecords(*buffer_, header), [](uint32_t kind, std::string_view record) {
    const std::string line = formatRecord(record.substr(sizeof(kernel_abi::Record)));
    std::fwrite(line.data(), 1, line.size(), kind == kernel_abi::kPrintToStderr ? stderr : stdout);
  });
  if (header.used != 0) std::fflush(stdout);
  if (header.dropped != 0) {
    sayOnce("some output of device printf was lost; raise cudaLimitPrintfFifoSize with cudaDeviceSetLimit");
  }
  if (header.fault != kernel_abi::kNoFault) {
    const Error error = errorOf(header.fault);
    if (*error.what() != '\0') sayOnce(error.what());
    context_.noteError(error.code());
    faulted_ = true;
    open_ = false;
  } else if (header.used != 0 || header.dropped != 0) {
    writeHeader(*buffer_, header.capacity);
  }
}

void noteFaults(const OpenLeases& leases) {
  for (const auto& known : leases) {
    if (const auto lease = known.lock()) lease->noteFault();
  }
}

// A new buffer is not zeroed, since printing never reads it. On a CPU, only the pages that are printed to then take
// memory.
std::shared_ptr<Block> IdleReportBuffers::take(Device& device, size_t recordBytes) {
  {
    const std::lock_guard lock(mutex_);
    std::erase_if(buffers_, [&](const auto& buffer) { return buffer->bytes() < bufferBytesFor(recordBytes); });
    if (!buffers_.empty()) {
      auto buffer = std::move(buffers_.back());
      buffers_.pop_back();
      return buffer;
    }
  }
  return allocateBuffer(device, recordBytes, false);
}

void IdleReportBuffers::giveBack(std::shared_ptr<Block> buffer) {
  const std::lock_guard lock(mutex_);
  if (buffers_.size() < kIdleBuffersKept) buffers_.push_back(std::move(buffer));
}

void IdleReportBuffers::clear() {
  const std::lock_guard lock(mutex_);
  buffers_.clear();
}

}  // namespace cocl::runtime
