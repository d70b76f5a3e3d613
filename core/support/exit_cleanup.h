// Removes a directory tree when the process ends without running destructors: by `exit`, or by SIGHUP, SIGINT, SIGPIPE
// or SIGTERM. The process is still terminated by that signal. A signal that is ignored or handled is left as it is.
// Implemented on Linux only.
#pragma once

#include <filesystem>
#include <memory>

namespace passlens {

/// Registers `directory` for the lifetime of this object. The destructor does not remove it.
class ExitCleanup {
 public:
  struct Target;

  explicit ExitCleanup(const std::filesystem::path& directory);
  ~ExitCleanup();
  ExitCleanup(const ExitCleanup&) = delete;
  ExitCleanup(ExitCleanup&&) = delete;
  ExitCleanup& operator=(const ExitCleanup&) = delete;
  ExitCleanup& operator=(ExitCleanup&&) = delete;

 private:
  std::unique_ptr<const Target> target_;
};

}  // namespace passlens
