#include "translator/driver/support/files.h"

#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <memory>
#include <utility>

#include "translator/driver/support/error.h"
#include "translator/driver/support/text.h"

namespace cocl::driver {
namespace {

namespace fs = std::filesystem;

struct FileCloser {
  void operator()(FILE* file) const { std::fclose(file); }
};
using File = std::unique_ptr<FILE, FileCloser>;

[[noreturn]] void fail(const std::string& action, const Path& path) {
  const std::string cause = std::strerror(errno);
  throw Error("cannot " + action + " '" + path.string() + "': " + cause);
}

bool writeAll(FILE* file, std::string_view contents) {
  return std::fwrite(contents.data(), 1, contents.size(), file) == contents.size() && std::fflush(file) == 0;
}

}  // namespace

bool isFile(const Path& path) {
  std::error_code ignored;
  return fs::is_regular_file(path, ignored);
}

bool isFolder(const Path& path) {
  std::error_code ignored;
  return fs::is_directory(path, ignored);
}

bool isSameFile(const Path& first, const Path& second) {
  std::error_code ignored;
  return fs::equivalent(first, second, ignored);
}

std::optional<Path> findOnPath(const std::string& program) {
  for (const Path folder : split(environmentVariable("PATH"), ':')) {
    Path candidate = folder / program;
    if (isFile(candidate) && access(candidate.c_str(), X_OK) == 0) return candidate;
  }
  return std::nullopt;
}

std::string readFile(const Path& path) {
  const File file(std::fopen(path.c_str(), "rb"));
  if (!file) fail("read", path);
  std::string contents;
  std::array<char, 65536> block;
  while (const size_t count = std::fread(block.data(), 1, block.size(), file.get())) {
    contents.append(block.data(), count);
  }
  if (std::ferror(file.get())) fail("read", path);
  return contents;
}

void writeFile(const Path& path, std::string_view contents) {
  if (path == "-") {
    if (writeAll(stdout, contents)) return;
    if (errno == EPIPE) throw StepFailed();
    fail("write to", "the standard output");
  }
  StagedOutput output(path);
  const File file(std::fopen(output.path().c_str(), "wb"));
  if (!file || !writeAll(file.get(), contents)) fail("write", path);
  output.commit();
}

void createParentFolders(const Path& path) {
  std::error_code error;
  if (path.has_parent_path()) fs::create_directories(path.parent_path(), error);
  if (error) throw Error("cannot write '" + path.string() + "': " + error.message());
}

Path createTemporaryFolder(const std::string& prefix) {
  const std::string chosen = environmentVariable("TMPDIR");
  const Path parent = chosen.empty() ? "/tmp" : chosen;
  std::string pattern = parent / (prefix + "XXXXXX");
  if (!mkdtemp(pattern.data())) fail("create a temporary folder in", parent);
  return pattern;
}

StagedOutput::StagedOutput(Path destination) : destination_(std::move(destination)), staged_(destination_) {
  if (isFolder(destination_)) throw Error("cannot write '" + destination_.string() + "': it is a folder");
  createParentFolders(destination_);
  // Renaming would replace a device such as /dev/null, or a link such as /dev/stdout.
  std::error_code ignored;
  const fs::file_status status = fs::symlink_status(destination_, ignored);
  if (fs::exists(status) && !fs::is_regular_file(status)) return;

  std::string unique = destination_.parent_path() / ".cocl-XXXXXX";
  const int descriptor = mkstemp(unique.data());
  if (descriptor < 0) fail("write", destination_);
  // Only the name is wanted: the writer creates the file, with the usual permissions.
  close(descriptor);
  unlink(unique.c_str());
  staged_ = unique;
}

StagedOutput::~StagedOutput() {
  if (staged_ != destination_) unlink(staged_.c_str());
}

void StagedOutput::commit() {
  if (staged_ != destination_ && std::rename(staged_.c_str(), destination_.c_str()) != 0) fail("write", destination_);
  staged_ = destination_;
}

}  // namespace cocl::driver
