// Reads what a program loads: a module image, PTX, or a fatbin that holds PTX.
#pragma once

#include "image/image.h"

namespace cocl::runtime {

// All of these throw, with CUDA's code and the cause, for anything but a whole module.

// These give an image that is ready to be a Module.
image::Image readImage(std::string_view bytes);
image::Image readImage(const void* unsized);
image::Image readImageFile(const char* path);
image::Image linkPtx(const std::vector<image::PtxSource>& sources);
image::Image linkFatbins(const void* const* fatbins);  // up to a null

// This leaves PTX as text, for a link.
image::Image readStoredImage(std::string_view bytes, const std::string& name);

// Whether any of these has made PTX ready.
bool hasLoadedPtx();

// Reads the syntax alone.
void checkPtx(const std::vector<image::PtxSource>& sources);

// Refuses PTX that is too large before it reads it.
std::string readModuleFile(const char* path);

}  // namespace cocl::runtime
