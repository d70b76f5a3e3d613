#include "core/support/diagnostic.h"

namespace passlens {

std::string Diagnostic::formatLocation() const {
  if (file.empty()) return {};
  return file + (line > 0 ? ":" + std::to_string(line) : "") + ": ";
}

Error::Error(Diagnostic diagnostic)
    : std::runtime_error(diagnostic.formatLocation() + diagnostic.cause.renderEnglish()),
      diagnostic_(std::move(diagnostic)) {}

Diagnostic makeDiagnostic(const std::exception& exception) {
  if (const auto* error = dynamic_cast<const Error*>(&exception)) return error->getDiagnostic();
  if (dynamic_cast<const std::bad_alloc*>(&exception) != nullptr) return {.cause = makeMessage("out of memory")};
  return {.cause = makeMessage("%1", exception.what())};
}

}  // namespace passlens
