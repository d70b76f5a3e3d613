#include "app/project/project.h"

#include <nlohmann/json.hpp>

#include "core/io/text_scanning.h"
#include "core/support/strings.h"

namespace passlens {
namespace {

namespace fs = std::filesystem;
using Json = nlohmann::ordered_json;

constexpr int kProjectFormatVersion = 1;

/// Returns `name` as a JSON string, or as an array of bytes if it is not UTF-8, as a path may be.
Json encodeName(const std::string& name) {
  try {
    std::ignore = Json(name).dump();
    return name;
  } catch (const Json::type_error&) {
    return std::vector<uint8_t>(name.begin(), name.end());
  }
}

std::string decodeName(const Json& json) {
  return json.is_array() ? std::string(std::from_range, json.get<std::vector<uint8_t>>()) : json.get<std::string>();
}

/// Returns the name under `key` in `object`, or an empty string if there is no such key.
std::string readName(const Json& object, const char* key) {
  return object.contains(key) ? decodeName(object.at(key)) : "";
}

Json serializePosition(const ProjectPosition& position) {
  return {{"step", encodeName(position.step)}, {"node", position.node}};
}
ProjectPosition parsePosition(const Json& json) { return {readName(json, "step"), json.value("node", "")}; }

/// Returns `json[key]`, or `defaultValue` if it is missing. Returns a reference, because copying deeply nested JSON
/// recurses.
const Json& getJsonMember(const Json& json, const char* key, const Json& defaultValue) {
  return json.contains(key) ? json.at(key) : defaultValue;  // NOLINT(bugprone-return-const-ref-from-parameter)
}

/// Returns `text` resolved against `baseDirectory`, or an empty path for an empty `text`.
fs::path resolveProjectPath(const std::string& text, const fs::path& baseDirectory) {
  return text.empty() ? fs::path() : (baseDirectory / text).lexically_normal();
}

SimulationOptions readSimulationOptions(const Json& json, const fs::path& baseDirectory) {
  SimulationOptions options;
  const std::string deviceName = json.value("device", std::string(sim::getDeviceSpec(options.device).name));
  const std::optional<sim::Device> device = sim::findDeviceByName(deviceName);
  if (!device) throw Error(makeMessage("unknown device %1", deviceName));
  options.device = *device;
  options.seed = json.value("seed", options.seed);
  options.float32NodeIds = json.value("float32", options.float32NodeIds);
  const Json emptyArray = Json::array();
  for (const Json& path : getJsonMember(json, "inputs", emptyArray))
    options.inputs.push_back(resolveProjectPath(decodeName(path), baseDirectory));
  for (const auto& [name, text] : json.value("filled", OptionMap())) {
    const auto value = text_ir::parseNumber<float>(text);
    if (!value)
      throw Error(makeMessage(R"(invalid project file: expected a number for the parameter %1 in "filled", got "%2")",
                              name, text));
    options.fillValues[name] = *value;
  }
  return options;
}

Project readProjectJson(const Json& json, const fs::path& baseDirectory) {
  const Json emptyArray = Json::array();
  const Json emptyObject = Json::object();
  Project project{.comparisonPath = resolveProjectPath(readName(json, "compared_with"), baseDirectory),
                  .tensorDumpPath = resolveProjectPath(readName(json, "tensor_dump"), baseDirectory),
                  .position = parsePosition(getJsonMember(json, "position", emptyObject))};
  for (const Json& path : json.at("paths"))
    project.paths.push_back(resolveProjectPath(decodeName(path), baseDirectory));
  if (project.paths.empty())
    throw Error(makeMessage("invalid project file: expected at least one entry in \"paths\", got none"));
  for (const Json& whatIf : getJsonMember(json, "what_ifs", emptyArray)) {
    project.whatIfs.push_back(
        {decodeName(whatIf.at("origin")),
         whatIf.value("pass", ""),
         {whatIf.value("settings", OptionMap()), whatIf.value("skipped", std::vector<std::string>())}});
  }
  for (const Json& bookmark : getJsonMember(json, "bookmarks", emptyArray))
    project.bookmarks.push_back({parsePosition(bookmark), bookmark.value("title", ""), bookmark.value("note", "")});

  project.simulationOptions = readSimulationOptions(getJsonMember(json, "simulator", emptyObject), baseDirectory);
  return project;
}

}  // namespace

std::string serializeProject(const Project& project, const fs::path& baseDirectory) {
  const auto serializePath = [base = fs::weakly_canonical(baseDirectory)](const fs::path& path) {
    return encodeName(
        path.empty() ? "" : fs::weakly_canonical(fs::absolute(path)).lexically_proximate(base).generic_string());
  };
  const auto makeJsonArray = [](const auto& items, const auto& convert) {
    Json list = Json::array();
    for (const auto& item : items) list.push_back(convert(item));
    return list;
  };
  // Stored as strings, because JSON cannot represent infinity.
  OptionMap fillValues;
  for (const auto& [name, value] : project.simulationOptions.fillValues) fillValues[name] = formatFloat(value);
  const Json json{{"passlens", kProjectFormatVersion},
                  {"paths", makeJsonArray(project.paths, serializePath)},
                  {"compared_with", serializePath(project.comparisonPath)},
                  {"tensor_dump", serializePath(project.tensorDumpPath)},
                  {"position", serializePosition(project.position)},
                  {"what_ifs", makeJsonArray(project.whatIfs,
                                             [](const WhatIfRequest& whatIf) {
                                               return Json{{"origin", encodeName(whatIf.originFile)},
                                                           {"pass", whatIf.pass},
                                                           {"settings", whatIf.pipelineOptions.passOptions},
                                                           {"skipped", whatIf.pipelineOptions.skippedNames}};
                                             })},
                  {"simulator",
                   {{"device", sim::getDeviceSpec(project.simulationOptions.device).name},
                    {"seed", project.simulationOptions.seed},
                    {"inputs", makeJsonArray(project.simulationOptions.inputs, serializePath)},
                    {"float32", project.simulationOptions.float32NodeIds},
                    {"filled", fillValues}}},
                  {"bookmarks", makeJsonArray(project.bookmarks, [](const Bookmark& bookmark) {
                     Json bookmarkJson = serializePosition(bookmark.position);
                     bookmarkJson.update({{"title", bookmark.title}, {"note", bookmark.note}});
                     return bookmarkJson;
                   })}};
  return json.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

Project parseProject(std::string_view text, const fs::path& baseDirectory) try {
  const Json json = Json::parse(text);
  if (json.at("passlens").get<int>() > kProjectFormatVersion)
    throw Error(makeMessage("the project file was saved by a later release of PassLens"));
  return readProjectJson(json, fs::weakly_canonical(baseDirectory));
} catch (const Json::exception& exception) {
  throw Error(makeMessage("invalid project file: %1", exception.what()));
}

}  // namespace passlens
