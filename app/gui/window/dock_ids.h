// The object names of the docks. Saved window layouts refer to them, so they must not change when a title does.
#pragma once

namespace passlens::dock_id {

inline constexpr const char* kBisect = "Bisect";
inline constexpr const char* kBookmarks = "Bookmarks";
inline constexpr const char* kCalls = "Calls";
inline constexpr const char* kConversions = "Conversions";
inline constexpr const char* kDevice = "Device";
inline constexpr const char* kFusionGroups = "Groups";
inline constexpr const char* kGraphEngine = "Graph Engine";
inline constexpr const char* kInspector = "Inspector";
inline constexpr const char* kMatches = "Matches";
inline constexpr const char* kPatterns = "Patterns";
inline constexpr const char* kProblems = "Problems";
inline constexpr const char* kRunComparison = "Runs";
inline constexpr const char* kRunSearch = "All steps";
inline constexpr const char* kSearch = "Search";
inline constexpr const char* kSimulation = "Simulation";
inline constexpr const char* kSource = "Source";
inline constexpr const char* kSteps = "Steps";
inline constexpr const char* kTensor = "Tensor";
inline constexpr const char* kWhyNot = "Why not";

}  // namespace passlens::dock_id
