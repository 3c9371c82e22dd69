// Keeps an installed NVIDIA toolkit out of the build. Build files and login scripts often name one, and a program
// made from a mixture of its files and cocl's would link and then fail.
#pragma once

#include <string>

#include "translator/driver/options/options.h"

namespace cocl::driver {

// Removes the toolkit's folders from the search paths, and turns paths of its libraries into library names.
void removeForeignToolkit(Options& options);

// NVIDIA's packages that have their headers in a folder that is still searched, since it holds other headers too.
Strings searchedForeignPackages(const Options& options);

// Removes its folders from the variables that gcc and clang read.
void removeForeignToolkitFromEnvironment();

// For the NAME of -lNAME: whether libcocl.so stands in for it, and whether it is any of NVIDIA's libraries.
bool isRuntimeLibrary(const std::string& name);
bool isNvidiaLibrary(const std::string& name);

}  // namespace cocl::driver
