// The driver API: texture and surface references.
#include <algorithm>

#include "runtime/api/driver/entry.h"
#include "runtime/api/driver/texture_descriptions.h"
#include "runtime/api/modules.h"
#include "runtime/api/texture_references.h"
#include "runtime/api/thread_state.h"
#include "runtime/texture/texture.h"

using namespace cocl::runtime;

namespace {

struct Reference {
  Context& context;
  std::weak_ptr<Module> module = {};
  Address variable = 0;  // where kernels find the handle; 0 for a reference that is in no module
  std::optional<CUDA_RESOURCE_DESC> resource = {};
  DriverFormat format{CU_AD_FORMAT_FLOAT, 1};
  CUDA_TEXTURE_DESC sampling{};
};

HandleTable<Reference>& references() { return immortal<HandleTable<Reference>>(); }

HandleTable<Reference>::Handle referenceIn(CUmodule module, const char* name) {
  references().removeIf([](const Reference& known) { return known.variable != 0 && known.module.expired(); });
  const auto loaded = moduleHandles().get(module);
  const Address variable = loaded->module->addressOf(loaded->context, variableNamed(*loaded->module, name));
  const auto known = references().handleWhere([&](const Reference& other) { return other.variable == variable; });
  return known.serial != 0 ? known
                           : references().add(std::make_shared<Reference>(loaded->context, loaded->module, variable));
}

// A program sets one field at a time, and only the whole need be valid. So kernels learn of it at the next launch.
CUresult change(const void* handle, const std::function<void(Reference&)>& edit,
                const char* name = __builtin_FUNCTION()) {
  const auto call = [&] {
    const auto reference = references().get(handle);
    edit(*reference);
    if (reference->variable == 0 || !reference->resource) return;
    CUDA_RESOURCE_DESC resource = *reference->resource;
    if (resource.resType == CU_RESOURCE_TYPE_LINEAR) {
      resource.res.linear.format = reference->format.format;
      resource.res.linear.numChannels = reference->format.channels;
    }
    const cudaResourceDesc source = resourceOf(resource);
    bindAtNextLaunch(reference->context, reference->module, reference->variable, source,
                     samplingOf(reference->sampling, source));
  };
  return driverCall(call, Needs::Context, AtExit::Fail, name);
}

void setArray(Reference& reference, CUarray array) {
  reference.format = driverFormatOf(arrayHandles().get(array)->format.description);
  reference.resource = {CU_RESOURCE_TYPE_ARRAY, {.array = {array}}, 0};
}

CUDA_RESOURCE_DESC boundResource(const void* handle, CUresourcetype type) {
  const auto resource = references().get(handle)->resource;
  if (!resource || resource->resType != type) fail(cudaErrorInvalidValue);
  return *resource;
}

size_t checkedAxis(int axis) {
  require(axis >= 0 && axis < 3);
  return axis;
}

}  // namespace

CUresult cuModuleGetTexRef(CUtexref* texture, CUmodule module, const char* name) {
  return driverCall([&] { at(texture) = referenceIn(module, name); });
}

CUresult cuModuleGetSurfRef(CUsurfref* surface, CUmodule module, const char* name) {
  return driverCall([&] { at(surface) = referenceIn(module, name); });
}

CUresult cuTexRefCreate(CUtexref* texture) {
  return driverCall([&] { at(texture) = references().add(std::make_shared<Reference>(currentContext())); });
}

CUresult cuTexRefDestroy(CUtexref texture) {
  return driverCall([&] { references().remove(texture); }, Needs::Initialization, AtExit::Succeed);
}

// Every kernel can use all the references of its module.
CUresult cuParamSetTexRef(CUfunction function, int /*unit*/, CUtexref texture) {
  return driverCall([&] {
    functionOf(function);
    references().get(texture);
  });
}

CUresult cuSurfRefSetArray(CUsurfref surface, CUarray array, unsigned flags) {
  return change(surface, [&](Reference& reference) {
    require(flags == 0);
    reference.sampling.flags = CU_TRSF_READ_AS_INTEGER;
    setArray(reference, array);
  });
}

CUresult cuSurfRefGetArray(CUarray* array, CUsurfref surface) {
  return driverCall([&] { at(array) = boundResource(surface, CU_RESOURCE_TYPE_ARRAY).res.array.hArray; });
}

CUresult cuTexRefSetAddress(size_t* offset, CUtexref texture, CUdeviceptr pointer, size_t bytes) {
  return change(texture, [&](Reference& reference) {
    reference.resource = {CU_RESOURCE_TYPE_LINEAR, {.linear = {pointer, {}, 0, bytes}}, 0};
    setIfWanted(offset, 0);
  });
}

CUresult cuTexRefSetAddress2D(CUtexref texture, const CUDA_ARRAY_DESCRIPTOR* shape, CUdeviceptr pointer, size_t pitch) {
  return change(texture, [&](Reference& reference) {
    reference.format = {at(shape).Format, at(shape).NumChannels};
    reference.resource = {CU_RESOURCE_TYPE_PITCH2D,
                          {.pitch2D = {pointer, shape->Format, shape->NumChannels, shape->Width, shape->Height, pitch}},
                          0};
  });
}

CUresult cuTexRefSetArray(CUtexref texture, CUarray array, unsigned /*flags*/) {
  return change(texture, [&](Reference& reference) { setArray(reference, array); });
}

CUresult cuTexRefSetMipmappedArray(CUtexref texture, CUmipmappedArray mipmap, unsigned /*flags*/) {
  return change(texture, [&](Reference& reference) {
    setArray(reference, reinterpret_cast<CUarray>(mipmapHandles().get(mipmap)->levels[0]));
    reference.resource = {CU_RESOURCE_TYPE_MIPMAPPED_ARRAY, {.mipmap = {mipmap}}, 0};
  });
}

CUresult cuTexRefSetFormat(CUtexref texture, CUarray_format format, int channels) {
  return change(texture,
                [&](Reference& reference) { reference.format = driverFormatOf(channelsOf(format, channels)); });
}

CUresult cuTexRefSetAddressMode(CUtexref texture, int axis, CUaddress_mode mode) {
  return change(texture, [&](Reference& reference) { reference.sampling.addressMode[checkedAxis(axis)] = mode; });
}

CUresult cuTexRefSetBorderColor(CUtexref texture, float* borderColor) {
  return change(texture,
                [&](Reference& reference) { std::copy_n(&at(borderColor), 4, reference.sampling.borderColor); });
}

CUresult cuTexRefSetMipmapLevelClamp(CUtexref texture, float least, float greatest) {
  return change(texture, [&](Reference& reference) {
    reference.sampling.minMipmapLevelClamp = least;
    reference.sampling.maxMipmapLevelClamp = greatest;
  });
}

CUresult cuTexRefSetFilterMode(CUtexref texture, CUfilter_mode mode) {
  return change(texture, [&](Reference& reference) { reference.sampling.filterMode = mode; });
}

CUresult cuTexRefSetMipmapFilterMode(CUtexref texture, CUfilter_mode mode) {
  return change(texture, [&](Reference& reference) { reference.sampling.mipmapFilterMode = mode; });
}

CUresult cuTexRefSetMipmapLevelBias(CUtexref texture, float bias) {
  return change(texture, [&](Reference& reference) { reference.sampling.mipmapLevelBias = bias; });
}

CUresult cuTexRefSetMaxAnisotropy(CUtexref texture, unsigned anisotropy) {
  return change(texture, [&](Reference& reference) { reference.sampling.maxAnisotropy = anisotropy; });
}

CUresult cuTexRefSetFlags(CUtexref texture, unsigned flags) {
  return change(texture, [&](Reference& reference) { reference.sampling.flags = flags; });
}

CUresult cuTexRefGetAddress(CUdeviceptr* pointer, CUtexref texture) {
  return driverCall([&] { at(pointer) = boundResource(texture, CU_RESOURCE_TYPE_LINEAR).res.linear.devPtr; });
}

CUresult cuTexRefGetArray(CUarray* array, CUtexref texture) {
  return driverCall([&] { at(array) = boundResource(texture, CU_RESOURCE_TYPE_ARRAY).res.array.hArray; });
}

CUresult cuTexRefGetMipmappedArray(CUmipmappedArray* mipmap, CUtexref texture) {
  return driverCall(
      [&] { at(mipmap) = boundResource(texture, CU_RESOURCE_TYPE_MIPMAPPED_ARRAY).res.mipmap.hMipmappedArray; });
}

CUresult cuTexRefGetFormat(CUarray_format* format, int* channels, CUtexref texture) {
  return driverCall([&] {
    const DriverFormat set = references().get(texture)->format;
    setIfWanted(format, set.format);
    setIfWanted(channels, static_cast<int>(set.channels));
  });
}

CUresult cuTexRefGetAddressMode(CUaddress_mode* mode, CUtexref texture, int axis) {
  return driverCall([&] { at(mode) = references().get(texture)->sampling.addressMode[checkedAxis(axis)]; });
}

CUresult cuTexRefGetBorderColor(float* borderColor, CUtexref texture) {
  return driverCall([&] { std::ranges::copy(references().get(texture)->sampling.borderColor, &at(borderColor)); });
}

CUresult cuTexRefGetMipmapLevelClamp(float* least, float* greatest, CUtexref texture) {
  return driverCall([&] {
    at(least) = references().get(texture)->sampling.minMipmapLevelClamp;
    at(greatest) = references().get(texture)->sampling.maxMipmapLevelClamp;
  });
}

CUresult cuTexRefGetMaxAnisotropy(int* anisotropy, CUtexref texture) {
  return driverCall([&] { at(anisotropy) = static_cast<int>(references().get(texture)->sampling.maxAnisotropy); });
}

CUresult cuTexRefGetFilterMode(CUfilter_mode* mode, CUtexref texture) {
  return driverCall([&] { at(mode) = references().get(texture)->sampling.filterMode; });
}

CUresult cuTexRefGetMipmapFilterMode(CUfilter_mode* mode, CUtexref texture) {
  return driverCall([&] { at(mode) = references().get(texture)->sampling.mipmapFilterMode; });
}

CUresult cuTexRefGetMipmapLevelBias(float* bias, CUtexref texture) {
  return driverCall([&] { at(bias) = references().get(texture)->sampling.mipmapLevelBias; });
}

CUresult cuTexRefGetFlags(unsigned* flags, CUtexref texture) {
  return driverCall([&] { at(flags) = references().get(texture)->sampling.flags; });
}
