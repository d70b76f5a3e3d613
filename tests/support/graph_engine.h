// Builds inline Graph Engine dumps for tests.
#pragma once

#include <string>
#include <vector>

namespace passlens::test {

/// Returns the protobuf text of an operator with one float16 output of host shape (1, 3) in FRACTAL_NZ. `extraFields`
/// is appended to the operator's fields.
inline std::string makeGraphEngineOp(const std::string& name, const std::string& type,
                                     const std::vector<std::string>& inputs, const std::string& extraFields = "") {
  std::string text = "  op {\n    name: \"" + name + "\"\n    type: \"" + type + "\"\n";
  for (const std::string& input : inputs) text += "    input: \"" + input + "\"\n";
  return text +
         R"(    output_desc { dtype: DT_FLOAT16 layout: "FRACTAL_NZ" shape { dim: 1 dim: 1 dim: 16 dim: 16 } newer: 1
      attr { key: "origin_shape" value { list { i: 1 i: 3 val_type: VT_LIST_INT } } } }
    )" + extraFields +
         "\n  }\n";
}

inline std::string makeGraphEngineGraph(const std::string& operators) {
  return "graph {\n  name: \"g\"\n" + operators + "}\n";
}

}  // namespace passlens::test
