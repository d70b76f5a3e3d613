// The table of device kernels for each operator, loaded from `resources/kernels.json` and an optional user file.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include <absl/container/flat_hash_map.h>

#include "core/ir/dtype.h"
#include "core/ir/format.h"
#include "passes/framework/pass_options.h"

namespace passlens {

enum class FusionType : uint8_t { Opaque, Elementwise, Convolution, Reduction, Segment };

struct KernelRow {
  /// Determines the formats that the placeholder `F` expands to.
  enum class FormatRule : uint8_t { Fixed, Agnostic, Producer, Broadcast, Reduce };

  struct Port {
    enum class Arity : uint8_t { One, Optional, Variadic };

    enum class DtypePlaceholder : uint8_t {
      RowDtype,   ///< `T`, which expands to each of the row's dtypes.
      HostDtype,  ///< `any`, which expands to the host dtype of the value.
    };
    using DtypeSpec = std::variant<DType, DtypePlaceholder>;

    std::vector<DtypeSpec> dtypes;  ///< Alternatives.
    Format format;                  ///< Empty for the placeholder `F`.
    Arity arity = Arity::One;
  };

  struct Signature {
    std::vector<Port> inputs;
    std::vector<Port> outputs;
  };

  std::vector<Signature> signatures;
  std::vector<DType> dtypes;
  std::vector<Format> formats;
  FormatRule formatRule = FormatRule::Fixed;
  FusionType fusionType = FusionType::Opaque;
  size_t minRank = 0;  ///< Below this rank, `FormatRule::Producer` provides only DefaultFormat.
  std::string reshapeType;
  std::vector<std::optional<size_t>> inPlaceInputs;  ///< For each result, the index of the input that it overwrites.
  bool isVendorDefined = false;  ///< The row approximates the response of the vendor's closed-source library.
  bool isAicpu = false;
  bool requiresExactPrecision = false;  ///< Precision is neither raised nor reduced for this operator.
};

class KernelTable {
 public:
  /// Returns the built-in table, overridden by the rows of the file that the option `kernels` names. Throws an `Error`
  /// if the file is unreadable or invalid.
  static std::shared_ptr<const KernelTable> fromOptions(const PassOptions& options);

  /// Returns the row of `op`, or null if there is none.
  [[nodiscard]] const KernelRow* findRow(std::string_view op) const;
  /// Returns the fusion type of `op`, or `Opaque` if it has no row.
  [[nodiscard]] FusionType getFusionType(std::string_view op) const;

 private:
  void addRows(std::string_view json, const std::string& file);

  absl::flat_hash_map<std::string, std::shared_ptr<const KernelRow>> rows_;
};

using KernelTablePtr = std::shared_ptr<const KernelTable>;

/// The value of the assumption attribute on a node for which the table has no kernel.
inline constexpr const char* kNoKernelRow = "no kernel row";

/// Returns the option `kernels`, which a pass must declare in order to call `KernelTable::fromOptions`.
PassOptionSpec makeKernelTableOptionSpec();

std::string_view getBuiltInKernelTableJson();

}  // namespace passlens
