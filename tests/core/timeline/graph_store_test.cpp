// The eviction order of the graph cache.
#include "core/timeline/graph_store.h"

#include <gmock/gmock.h>

#include "tests/support/files.h"
#include "tests/support/graphs.h"

namespace passlens::test {
namespace {

std::string writeGraph(const TestDirectory& directory, int index) {
  return directory.writeFile(std::to_string(index) + ".ir", makeIrText({"%0 = Op" + std::to_string(index) + "(%a)"}));
}

TEST(GraphStore, EvictsLeastRecentlyUsedGraph) {
  const TestDirectory directory;
  GraphStore store(2 * makeGraphFromLines({"%0 = Op(%a)"})->size());
  const std::string firstPath = writeGraph(directory, 0);
  const std::weak_ptr<const Graph> first = store.loadGraph(firstPath);
  const std::weak_ptr<const Graph> second = store.loadGraph(writeGraph(directory, 1));
  store.loadGraph(firstPath);
  store.loadGraph(writeGraph(directory, 2));
  EXPECT_FALSE(first.expired());
  EXPECT_TRUE(second.expired());
}

TEST(GraphStore, EvictsAllGraphsOnceReleased) {
  const TestDirectory directory;
  GraphStore store(1);
  std::vector<GraphPtr> graphs;
  for (int index = 0; index < 200; ++index) graphs.push_back(store.loadGraph(writeGraph(directory, index)));
  const std::vector<std::weak_ptr<const Graph>> references(graphs.begin(), graphs.end());
  graphs.clear();
  store.loadGraph(writeGraph(directory, 200));
  EXPECT_TRUE(std::ranges::all_of(references, &std::weak_ptr<const Graph>::expired));
}

}  // namespace
}  // namespace passlens::test
