#include "app/text/conversion_formatting.h"

#include <QLocale>
#include <QStringList>

#include "app/text/formatting.h"
#include "core/rewrite/node_pattern.h"

namespace passlens {

QString formatByteCount(int64_t byteCount) { return QLocale().formattedDataSize(byteCount, 1); }

QString formatConversionAudit(const ConversionAudit& audit) {
  return formatMessage(makeMessage("Conversions: %1, which move %2. Of that, %3 is in round trips and %4 is padding.",
                                   audit.conversions.size(), formatByteCount(audit.byteCount).toStdString(),
                                   formatByteCount(audit.roundTripByteCount).toStdString(),
                                   formatByteCount(audit.paddingByteCount).toStdString()));
}

QString formatConversionTypes(const Conversion& conversion) {
  const auto formatSide = [&](const DeviceType& type) {
    return sanitizeText(conversion.from.format != conversion.to.format ? type.format.getName()
                                                                       : type.dtype.getDisplayName());
  };
  return formatSide(conversion.from) + " → " + formatSide(conversion.to);
}

QString formatConversionCause(const Graph& graph, const Conversion& conversion) {
  const std::string producer = getDisplayName(graph[conversion.producer]);
  if (conversion.consumers.empty()) return formatMessage(makeMessage("writes back the output of %1", producer));
  Message consumers = makeMessage("%1", getDisplayName(graph[conversion.consumers.front()]));
  if (conversion.consumers.size() > 1)
    consumers = makeMessage("%1 and %2 more", consumers, conversion.consumers.size() - 1);
  return formatMessage(conversion.isUserWritten
                           ? makeMessage("explicit in the network, from %1 to %2", producer, consumers)
                           : makeMessage("from %1 to %2", producer, consumers));
}

QString formatConversionRemarks(const Graph& graph, const Conversion& conversion) {
  QStringList remarks;
  if (conversion.enclosedKernel)
    remarks << formatMessage(makeMessage("round trip around %1", getDisplayName(graph[conversion.enclosedKernel])));
  if (conversion.inverseConversion && !conversion.enclosedKernel)
    remarks << formatMessage(makeMessage("round trip with %1", getDisplayName(graph[conversion.inverseConversion])));
  if (conversion.paddingByteCount > 0)
    remarks << formatMessage(makeMessage("%1 of padding", formatByteCount(conversion.paddingByteCount).toStdString()));
  if (conversion.isAssumed) remarks << formatMessage(makeMessage("depends on assumed formats"));
  return remarks.join("; ");
}

}  // namespace passlens
