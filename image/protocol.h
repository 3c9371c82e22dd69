// How libcocl asks the translator's program for the code of a kernel.
//
// The program's standard input is a socket of sequenced packets. Each packet carries the end of a new socket, on which
// one request goes in and one reply comes back. Both sides come from one build, so this is no stored format.
#pragma once

#include <optional>

#include "image/encoding.h"
#include "image/ptx/symbol.h"

namespace cocl::ptx {

constexpr uint64_t largest(SymbolKind /*tag*/) { return static_cast<uint64_t>(SymbolKind::Shared); }
constexpr uint64_t largest(Linkage /*tag*/) { return static_cast<uint64_t>(Linkage::Internal); }
void fields(auto& io, image::Is<Reference> auto& r) { io(r.name, r.symbol); }
void fields(auto& io, image::Is<Symbol> auto& r) {
  io(r.name, r.kind, r.linkage, r.references, r.file, r.line, r.text, r.mayFuse, r.callsIndirectly, r.identity, r.bytes,
     r.alignment, r.elementBytes, r.offset);
}
void fields(auto& io, image::Is<Excerpt> auto& r) { io(r.symbols, r.constantBytes); }

}  // namespace cocl::ptx

namespace cocl::image {

// A digest of the sources of the translator and the device library. It changes whenever their output might.
extern const char* const kTranslatorIdentity;

struct Request {
  std::string identity;
  Bitcode bitcode;
  Bitcode deviceLibrary;
  ptx::Excerpt excerpt;  // in place of the bitcode, unless it is empty
  std::string kernel;
  std::string target;
  std::string facts;
};

enum class Outcome : uint8_t { Lowered, DamagedImage, InvalidPtx, BrokenInstallation, OutOfMemory, Failed };

struct Reply {
  Outcome outcome = Outcome::Failed;
  std::string cause;  // unless it was lowered
  KernelCode code;
};

constexpr uint64_t largest(Outcome /*tag*/) { return static_cast<uint64_t>(Outcome::Failed); }
void fields(auto& io, Is<Request> auto& r) {
  io(r.identity, r.bitcode, r.deviceLibrary, r.excerpt, r.kernel, r.target, r.facts);
}
void fields(auto& io, Is<Reply> auto& r) { io(r.outcome, r.cause, r.code); }

// None of these raises SIGPIPE. Each fails if the other end has gone.
bool sendMessage(int socket, std::string_view message);
std::optional<std::string> receiveMessage(int socket);
bool sendDescriptor(int socket, int descriptor);
std::optional<int> receiveDescriptor(int socket);

}  // namespace cocl::image
