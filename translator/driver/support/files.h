// Reading and writing files so that a failure is named and leaves nothing half-written.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace cocl::driver {

using Path = std::filesystem::path;

// Unlike std::filesystem's queries, these return false for a path that they have no permission to examine.
bool isFile(const Path& path);
bool isFolder(const Path& path);
bool isSameFile(const Path& first, const Path& second);

std::optional<Path> findOnPath(const std::string& program);

std::string readFile(const Path& path);

// Replaces the file in one step. The path "-" is the standard output.
void writeFile(const Path& path, std::string_view contents);

void createParentFolders(const Path& path);

// A new folder in the system's temporary folder, which only this user can enter.
Path createTemporaryFolder(const std::string& prefix);

// An output that takes its name only when it is complete.
class StagedOutput {
 public:
  explicit StagedOutput(Path destination);
  StagedOutput(const StagedOutput&) = delete;
  StagedOutput& operator=(const StagedOutput&) = delete;
  ~StagedOutput();

  // Where to write.
  [[nodiscard]] const Path& path() const { return staged_; }
  void commit();

 private:
  Path destination_;
  Path staged_;
};

}  // namespace cocl::driver
