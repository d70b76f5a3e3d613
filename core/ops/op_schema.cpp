#include "core/ops/op_schema.h"

#include <ranges>
#include <vector>

#include <absl/container/flat_hash_map.h>

#include "core/ops/schemas/families.h"

namespace passlens {

std::span<const OpParameter> OpSchema::getParameters(size_t operandCount) const {
  for (const DialectSignature& signature : dialectSignatures) {
    if (signature.operandCount == operandCount) return signature.parameters;
  }
  return parameters;
}

std::span<const OpSchema> getOpSchemas() {
  static const auto kSchemas =
      std::to_array<std::span<const OpSchema>>(
          {schemas::kStructuralSchemas, schemas::getActivationSchemas(), schemas::getArithmeticSchemas(),
           schemas::getConvolutionSchemas(), schemas::getIndexingSchemas(), schemas::getLossSchemas(),
           schemas::getMatrixSchemas(), schemas::getNormalizationSchemas(), schemas::getOptimizerSchemas(),
           schemas::getPoolingSchemas(), schemas::getRecurrentSchemas(), schemas::getReductionSchemas(),
           schemas::getShapeSchemas(), schemas::getStatefulSchemas(), schemas::getTransformerSchemas()}) |
      std::views::join | std::ranges::to<std::vector>();
  return kSchemas;
}

const OpSchema* findOpSchema(std::string_view op) {
  static const auto kSchemasByName = [] {
    absl::flat_hash_map<std::string_view, const OpSchema*> schemasByName;
    for (const OpSchema& schema : getOpSchemas()) {
      schemasByName.emplace(schema.name, &schema);
      for (const std::string_view alias : schema.aliases) schemasByName.emplace(alias, &schema);
    }
    return schemasByName;
  }();
  const auto found = kSchemasByName.find(op);
  return found == kSchemasByName.end() ? nullptr : found->second;
}

}  // namespace passlens
