#include "app/gui/views/welcome_page.h"

#include <QAction>
#include <QLabel>
#include <QPushButton>
#include <QVBoxLayout>

#include "app/gui/widgets/labels.h"
#include "app/text/formatting.h"

namespace passlens {
namespace {

constexpr int kColumnWidth = 600;
constexpr int kMaxRecentLinkCount = 5;

QPushButton* makeButton(QAction* action, const char* styleName) {
  auto* button = new QPushButton(action->text());
  button->setObjectName(styleName);
  button->setCursor(Qt::PointingHandCursor);
  QObject::connect(button, &QPushButton::clicked, action, &QAction::trigger);
  return button;
}

}  // namespace

WelcomePage::WelcomePage(const QList<QAction*>& openActions)
    : linkLayout_(new QVBoxLayout), warningLabel_(makeLabel({}, "warning")) {
  auto* buttonLayout = new QHBoxLayout;
  for (QAction* action : openActions)
    buttonLayout->addWidget(makeButton(action, buttonLayout->count() == 0 ? "primary" : "secondary"));
  buttonLayout->addStretch();
  linkLayout_->setSpacing(2);
  warningLabel_->hide();

  auto* column = new QWidget;
  column->setMaximumWidth(kColumnWidth);
  auto* contentLayout = new QVBoxLayout(column);
  contentLayout->setSpacing(12);
  contentLayout->addWidget(makeLabel("PassLens", "productName"));
  contentLayout->addWidget(
      makeLabel(formatMessage(makeMessage("See how each pass of MindSpore's graph compiler changed your network. Open "
                                          "a dump directory, an archive of one, or graph files, or drop them here.")),
                "faint"));
  contentLayout->addLayout(buttonLayout);
  contentLayout->addWidget(warningLabel_);
  contentLayout->addLayout(linkLayout_);
  contentLayout->addWidget(makeLabel(formatMessage(makeMessage("To write a dump, run your script with")), "heading"));
  contentLayout->addWidget(makeLabel("export MS_DEV_SAVE_GRAPHS=2\nexport MS_DEV_SAVE_GRAPHS_PATH=./dump", "code"));
  contentLayout->addWidget(makeLabel(
      formatMessage(makeMessage("Before release 2.0: set_context(save_graphs=True, save_graphs_path=\"./dump\")")),
      "faint"));

  contentLayout->insertStretch(0, 2);
  contentLayout->addStretch(3);

  (new QHBoxLayout(this))->addWidget(column);
}

void WelcomePage::setRunLinks(const QList<QAction*>& recent, const QList<QAction*>& examples) {
  while (const std::unique_ptr<QLayoutItem> item{linkLayout_->takeAt(0)}) item->widget()->deleteLater();
  for (const auto& [heading, actions] :
       {std::pair(makeMessage("Recent"), recent.mid(0, kMaxRecentLinkCount)), {makeMessage("Examples"), examples}}) {
    if (!actions.empty()) linkLayout_->addWidget(makeLabel(formatMessage(heading), "heading"));
    for (QAction* action : actions) linkLayout_->addWidget(makeButton(action, "link"));
  }
}

void WelcomePage::showDiagnostic(const Diagnostic& diagnostic) {
  warningLabel_->setText(formatDiagnostic(diagnostic));
  warningLabel_->show();
}

}  // namespace passlens
