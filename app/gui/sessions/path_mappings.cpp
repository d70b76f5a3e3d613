#include "app/gui/sessions/path_mappings.h"

#include <QSettings>

namespace passlens {
namespace {

constexpr const char* kMappingsKey = "sourceFolders";

}  // namespace

std::vector<PathMapping> loadPathMappings() {
  const QVariantMap stored = QSettings().value(kMappingsKey).toMap();
  std::vector<PathMapping> mappings;
  for (const auto& [from, to] : stored.asKeyValueRange())
    mappings.push_back({from.toStdString(), to.toString().toStdString()});
  return mappings;
}

void storePathMapping(const PathMapping& mapping) {
  const auto& [from, to] = mapping;
  QVariantMap stored = QSettings().value(kMappingsKey).toMap();
  stored[QString::fromStdString(from)] = QString::fromStdString(to);
  QSettings().setValue(kMappingsKey, stored);
}

}  // namespace passlens
