// Formats a conversion audit for the panel, the command and the report.
#pragma once

#include <QString>

#include "core/analysis/conversion_audit.h"

namespace passlens {

/// Formats `byteCount` with a unit, such as `1.5 MiB`.
QString formatByteCount(int64_t byteCount);

/// Formats the totals of `audit`: the conversion count and the bytes moved, in round trips and as padding.
QString formatConversionAudit(const ConversionAudit& audit);

/// Formats the source and target of `conversion`, such as `DefaultFormat → NC1HWC0` or `f32 → f16`.
QString formatConversionTypes(const Conversion& conversion);

/// Formats the producer and consumers that require `conversion`.
QString formatConversionCause(const Graph& graph, const Conversion& conversion);

/// Formats the round trip, padding and assumptions of `conversion`. Returns an empty string if it has none.
QString formatConversionRemarks(const Graph& graph, const Conversion& conversion);

}  // namespace passlens
