#include "app/gui/window/lowering_dialog.h"

#include <QTreeWidget>

#include "app/gui/widgets/labels.h"
#include "app/text/formatting.h"

namespace passlens {
namespace {

constexpr int kLabelRole = Qt::UserRole;
constexpr int kListHeight = 280;

}  // namespace

LoweringDialog::LoweringDialog(QWidget* parent)
    : ValidatingDialog(parent, makeMessage("Lower")), stageTree_(new QTreeWidget), optionForm_(new OptionForm) {
  setWindowTitle(formatMessage(makeMessage("Lower for Ascend")));
  stageTree_->setHeaderHidden(true);
  stageTree_->setAccessibleName(formatMessage(makeMessage("Passes")));
  stageTree_->setMinimumHeight(kListHeight);
  std::vector<PassOptionSpec> options;
  QTreeWidgetItem* managerItem = nullptr;
  const Pipeline pipeline = makeAscendPipeline({{kReleaseKey, "1.5"}});
  for (const PipelineStage& stage : pipeline.stages) {
    if (managerItem == nullptr || managerItem->text(0) != sanitizeText(stage.managerName)) {
      managerItem = new QTreeWidgetItem(stageTree_, {sanitizeText(stage.managerName)});
      managerItem->setFlags(managerItem->flags() | Qt::ItemIsAutoTristate);
    }
    auto* item = new QTreeWidgetItem(managerItem, {sanitizeText(stage.pass->dumpName)});
    item->setCheckState(0, Qt::Checked);
    item->setToolTip(0, formatMessage(stage.pass->summary));
    item->setData(0, kLabelRole, sanitizeText(stage.label));
    std::ranges::copy(stage.pass->optionSpecs, std::back_inserter(options));
  }
  optionForm_->setOptions(options);
  addContent(makeLabel(formatMessage(makeMessage("This is the pipeline of MindSpore 1.3 to 1.5. A modified pipeline is "
                                                 "compared with the first lowering of this graph.")),
                       "caption"));
  addContent(stageTree_);
  addContent(optionForm_);
}

PipelineOptions LoweringDialog::getPipelineOptions() const {
  PipelineOptions pipelineOptions{.passOptions = optionForm_->getOptionValues()};
  const Pipeline pipeline = makeAscendPipeline(pipelineOptions.passOptions);
  for (const PipelineStage& stage : pipeline.stages) {
    for (QTreeWidgetItemIterator item(stageTree_, QTreeWidgetItemIterator::NotChecked); *item != nullptr; ++item) {
      if ((*item)->data(0, kLabelRole) == sanitizeText(stage.label))
        pipelineOptions.skippedNames.push_back(stage.label);
    }
  }
  return pipelineOptions;
}

void LoweringDialog::disableStage(const std::string& label) {
  for (QTreeWidgetItemIterator item(stageTree_); *item != nullptr; ++item) {
    if ((*item)->data(0, kLabelRole) == sanitizeText(label)) (*item)->setCheckState(0, Qt::Unchecked);
  }
}

}  // namespace passlens
