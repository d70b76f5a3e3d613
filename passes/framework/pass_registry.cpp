#include "passes/framework/pass_registry.h"

#include <algorithm>

namespace passlens {

const Pass& PassRegistry::addPass(Pass pass) {
  for (const std::string& name : {pass.name, pass.dumpName}) {
    if (findPass(name) != nullptr) throw Error(makeMessage("a pass named %1 is already registered", name));
  }
  if (pass.releases.empty()) pass.releases = {"1.3"};
  pass.optionSpecs.insert(pass.optionSpecs.begin(),
                          {kReleaseKey, makeMessage("Replay this release exactly, including its bugs, such as 1.5.2")});
  return passes_.emplace_back(std::move(pass));
}

const Pass* PassRegistry::findPass(std::string_view name) const {
  const auto found =
      std::ranges::find_if(passes_, [name](const Pass& pass) { return pass.name == name || pass.dumpName == name; });
  return found == passes_.end() ? nullptr : &*found;
}

const Pass& PassRegistry::getPass(std::string_view name) const {
  if (const Pass* pass = findPass(name)) return *pass;
  throw Error(makeMessage("unknown pass %1; run \"passlens passes\" to list the built-in passes", name));
}

}  // namespace passlens
