// Diagnostics and the exception that carries them. Every error and warning has a file, a line and a cause.
#pragma once

#include <stdexcept>
#include <stop_token>
#include <string>

#include "core/support/message.h"

namespace passlens {

struct Diagnostic {
  std::string file;  ///< Empty if the diagnostic concerns no file.
  int line = 0;      ///< 1-based, or 0 if unknown.
  Message cause;

  /// Returns `file:line: `, `file: ` if `line` is 0, or an empty string if `file` is empty.
  [[nodiscard]] std::string formatLocation() const;
};

/// An exception that aborts the current job with a diagnostic.
class Error : public std::runtime_error {
 public:
  explicit Error(Diagnostic diagnostic);
  explicit Error(Message cause) : Error(Diagnostic{.cause = std::move(cause)}) {}
  Error(std::string file, Message cause) : Error(Diagnostic{.file = std::move(file), .cause = std::move(cause)}) {}

  [[nodiscard]] const Diagnostic& getDiagnostic() const { return diagnostic_; }

 private:
  Diagnostic diagnostic_;
};

/// Converts `exception` to a diagnostic, so that library failures are displayed like PassLens errors.
Diagnostic makeDiagnostic(const std::exception& exception);

/// Calls `function` and returns its result. Rethrows any `Error` with its file name set to `file`.
template <class Function>
auto runWithFileContext(const std::string& file, const Function& function) {
  try {
    return function();
  } catch (const Error& error) {
    throw Error(Diagnostic{file, error.getDiagnostic().line, error.getDiagnostic().cause});
  }
}

/// Thrown to unwind a job whose result is no longer needed.
class Canceled : public std::exception {};

inline void throwIfCanceled(const std::stop_token& stop) {
  if (stop.stop_requested()) throw Canceled();
}

}  // namespace passlens
