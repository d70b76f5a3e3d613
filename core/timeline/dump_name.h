// Parses the name of a dump file into the kind, name and counter of its step.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace passlens {

struct DumpName {
  enum class Kind : uint8_t {
    Action,        ///< `13_validate`
    FrontEndPass,  ///< `opt_pass_2_opt_a`, and the sub-steps of level 3
    BackendPass,   ///< `hwopt_ir_fusion_pm_0_bn_split`
    Boundary,      ///< `hwopt_d_end_graph_0`
    SideDump,      ///< `expand_Muls`: one inner graph, not the entire program
    GraphEngine,   ///< `ge_proto_00023_graph_0_Build`
    Other,         ///< `graph_build_0`, or a name that the compiler did not generate
  };

  Kind kind = Kind::Other;
  std::optional<uint64_t> counter;  ///< The process-wide dump counter.
  uint64_t actionIndex = 0;
  std::string name;     ///< The action or pass, without its manager and numbers.
  std::string graphId;  ///< The id of a Graph Engine graph, if the name has one.
  std::string manager;  ///< The pass manager or optimizer, if the name has one.
};

/// Parses `fileName`, which must have no directory components.
DumpName parseDumpName(std::string_view fileName);

}  // namespace passlens
