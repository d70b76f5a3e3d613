// The user's mappings from source directories in dumps to local directories, stored in the application settings.
#pragma once

#include "app/analysis/provenance/source_listing.h"

namespace passlens {

std::vector<PathMapping> loadPathMappings();
/// Stores `mapping`, replacing any mapping of the same dump directory.
void storePathMapping(const PathMapping& mapping);

}  // namespace passlens
