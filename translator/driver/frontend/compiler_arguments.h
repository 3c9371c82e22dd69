// The command lines of the compilers that cocl runs: clang for CUDA sources, and the host's for the rest.
#pragma once

#include <optional>
#include <string>

#include "translator/driver/frontend/side.h"
#include "translator/driver/session.h"

namespace cocl::driver {

// Each of these lacks the inputs, the output and the action.
Strings clangFrontEndCommand(const Session& session, Side side, const Path& source, const Strings& hostOptions);
Strings clangBackEndCommand(const Session& session, const Strings& hostOptions);
Strings hostCompileCommand(const Session& session, const Path& source);
Strings hostLinkCommand(const Session& session);

// Builds ask about the host compiler through nvcc, as in `nvcc .c -Xcompiler --version`, where the source need not
// exist. Returns the command that answers, if the host options hold such a question.
std::optional<Strings> hostQuestionCommand(const Session& session);

// The host options, which were written for gcc, without those that clang would misread. FrontEnd itself
// acts on -w and -Werror.
Strings hostOptionsForClang(const Session& session);

// The folders that the host compiler searches by itself, such as those of an MPI wrapper.
Strings hostCompilerIncludeFolders(Session& session);

bool usesOpenMp(const Options& options);

// Tells a source's private device names from those of every other source in a program.
std::string unitId(const Options& options, const Path& source);

}  // namespace cocl::driver
