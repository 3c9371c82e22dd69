// The steps that follow compilation. Their inputs are binaries, libraries and linker options.
#pragma once

#include <string>
#include <vector>

#include "translator/driver/link/relocatable.h"
#include "translator/driver/session.h"

namespace cocl::driver {

// The relocatable device code in the inputs, and in the archives that their library names stand for.
std::vector<RelocatableUnit> findDeviceUnits(const Session& session, const std::vector<Input>& inputs);

// Translates the units together; see translateUnits.
std::string translateLinked(Session& session, const std::vector<RelocatableUnit>& units, const std::string& stem);

// A module image that can be linked with others. It can also be loaded as it is, if the unit needs nothing of theirs.
std::string relocatableImage(Session& session, const RelocatableUnit& unit, const std::string& stem);

// Writes the object that holds the units' image and registers their kernels with it.
void linkDeviceCode(Session& session, const std::vector<RelocatableUnit>& units, const Path& output);

// Writes an object that holds only this relocatable code.
void writeDeviceObject(Session& session, const std::vector<RelocatableUnit>& units, const Path& output);

void linkProgram(Session& session, std::vector<Input> inputs, const Path& output);
void createArchive(Session& session, const std::vector<Input>& inputs, const Path& output);

// The lines that nvcc -v starts with, from which CMake learns where the toolkit is and how to link without nvcc.
void describeToolkit(const Session& session);

}  // namespace cocl::driver
