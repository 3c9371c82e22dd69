// The runtime API: copies and fills of linear memory.
#include "runtime/api/entry.h"
#include "runtime/api/handles.h"
#include "runtime/api/symbol_copies.h"
#include "runtime/stream/transfer.h"

using namespace cocl::runtime;

namespace {

Copy linear(void* to, const void* from, size_t bytes, cudaMemcpyKind kind) {
  return makeCopy(addressOf(to), addressOf(from), bytes, kind);
}

Copy peer(void* to, int toDevice, const void* from, int fromDevice, size_t bytes) {
  deviceAt(toDevice);
  deviceAt(fromDevice);
  return linear(to, from, bytes, cudaMemcpyDeviceToDevice);
}

Copy pitched(void* to, size_t toPitch, const void* from, size_t fromPitch, size_t width, size_t height,
             cudaMemcpyKind kind) {
  return makeCopy({addressOf(to), toPitch}, {addressOf(from), fromPitch}, {width, height}, kind);
}

Fill bytesOf(int value, void* to, size_t pitch, size_t width, size_t height) {
  return makeFill({addressOf(to), pitch}, {width, height}, static_cast<uint8_t>(value), 1);
}

Fill bytesOf(int value, const cudaPitchedPtr& to, const cudaExtent& extent) {
  return makeFill({addressOf(to.ptr), to.pitch, multiplyAdd(to.pitch, to.ysize)},
                  {extent.width, extent.height, extent.depth}, static_cast<uint8_t>(value), 1);
}

}  // namespace

cudaError_t cudaMemcpy(void* to, const void* from, size_t bytes, cudaMemcpyKind kind) {
  return runtimeCall([&] { defaultStream()->submitAndWait(linear(to, from, bytes, kind)); });
}

cudaError_t cudaMemcpyAsync(void* to, const void* from, size_t bytes, cudaMemcpyKind kind, cudaStream_t stream) {
  return runtimeCall([&] { streamOf(stream)->submit(linear(to, from, bytes, kind)); });
}

cudaError_t cudaMemcpyPeer(void* to, int toDevice, const void* from, int fromDevice, size_t bytes) {
  return runtimeCall([&] { defaultStream()->submitAndWait(peer(to, toDevice, from, fromDevice, bytes)); });
}

cudaError_t cudaMemcpyPeerAsync(void* to, int toDevice, const void* from, int fromDevice, size_t bytes,
                                cudaStream_t stream) {
  return runtimeCall([&] { streamOf(stream)->submit(peer(to, toDevice, from, fromDevice, bytes)); });
}

cudaError_t cudaMemcpy2D(void* to, size_t toPitch, const void* from, size_t fromPitch, size_t width, size_t height,
                         cudaMemcpyKind kind) {
  return runtimeCall(
      [&] { defaultStream()->submitAndWait(pitched(to, toPitch, from, fromPitch, width, height, kind)); });
}

cudaError_t cudaMemcpy2DAsync(void* to, size_t toPitch, const void* from, size_t fromPitch, size_t width, size_t height,
                              cudaMemcpyKind kind, cudaStream_t stream) {
  return runtimeCall([&] { streamOf(stream)->submit(pitched(to, toPitch, from, fromPitch, width, height, kind)); });
}

cudaError_t cudaMemcpyToSymbol(const void* symbol, const void* from, size_t bytes, size_t offset, cudaMemcpyKind kind) {
  return runtimeCall([&] { defaultStream()->submitAndWait(toSymbol(symbol, from, bytes, offset, kind)); });
}

cudaError_t cudaMemcpyToSymbolAsync(const void* symbol, const void* from, size_t bytes, size_t offset,
                                    cudaMemcpyKind kind, cudaStream_t stream) {
  return runtimeCall([&] { streamOf(stream)->submit(toSymbol(symbol, from, bytes, offset, kind)); });
}

cudaError_t cudaMemcpyFromSymbol(void* to, const void* symbol, size_t bytes, size_t offset, cudaMemcpyKind kind) {
  return runtimeCall([&] { defaultStream()->submitAndWait(fromSymbol(to, symbol, bytes, offset, kind)); });
}

cudaError_t cudaMemcpyFromSymbolAsync(void* to, const void* symbol, size_t bytes, size_t offset, cudaMemcpyKind kind,
                                      cudaStream_t stream) {
  return runtimeCall([&] { streamOf(stream)->submit(fromSymbol(to, symbol, bytes, offset, kind)); });
}

cudaError_t cudaMemset(void* to, int value, size_t bytes) {
  return runtimeCall([&] { defaultStream()->submitAndWait(bytesOf(value, to, 0, bytes, 1)); });
}

cudaError_t cudaMemsetAsync(void* to, int value, size_t bytes, cudaStream_t stream) {
  return runtimeCall([&] { streamOf(stream)->submit(bytesOf(value, to, 0, bytes, 1)); });
}

cudaError_t cudaMemset2D(void* to, size_t pitch, int value, size_t width, size_t height) {
  return runtimeCall([&] { defaultStream()->submitAndWait(bytesOf(value, to, pitch, width, height)); });
}

cudaError_t cudaMemset2DAsync(void* to, size_t pitch, int value, size_t width, size_t height, cudaStream_t stream) {
  return runtimeCall([&] { streamOf(stream)->submit(bytesOf(value, to, pitch, width, height)); });
}

cudaError_t cudaMemset3D(cudaPitchedPtr to, int value, cudaExtent extent) {
  return runtimeCall([&] { defaultStream()->submitAndWait(bytesOf(value, to, extent)); });
}

cudaError_t cudaMemset3DAsync(cudaPitchedPtr to, int value, cudaExtent extent, cudaStream_t stream) {
  return runtimeCall([&] { streamOf(stream)->submit(bytesOf(value, to, extent)); });
}
