#include "formats/offers/inventory.h"
#include "pages/pages.h"
#include "pages/sheet_editor.h"
#include "widgets/parts.h"

#include <QSpinBox>

namespace muster {

void loadExampleLab(Workspace& workspace)
{
    const auto replace = [lab = exampleLab()](Document& document) {
        std::tie(document.policy, document.inventory, document.workload) =
            std::tie(lab.policy, lab.inventory, lab.workload);
    };
    const bool hadEdits = workspace.hasUnsavedEdits();
    workspace.edit(QObject::tr("Load the example lab"), replace);
    if (!hadEdits) workspace.markSaved(replace);
}

SheetEditor* inventoryPage(Workspace& workspace)
{
    auto* page = new SheetEditor(workspace, SheetKind::inventory(),
                                 QObject::tr("Machines that you own. They compete with rented offers at their price an "
                                             "hour, plus electricity from the cost model. "
                                             "Your own columns, such as rack, work in constraints and rules."));
    auto* classes = named(new QSpinBox, "power-class-count", QObject::tr("Number of power classes"));
    classes->setRange(1, 26);
    classes->setValue(3);
    const auto makeClasses = [page, classes] {
        page->model().change(QObject::tr("Make power classes"),
                             [&](Sheet& sheet) { sheet = withPowerClasses(sheet, classes->value()); });
    };
    page->extras().addLayout(row(
        {pushButton("power-classes", QObject::tr("Make Power Classes from Watts"), page, makeClasses), classes, nullptr,
         pushButton("example", QObject::tr("Load Example Lab"), page, [&workspace] { loadExampleLab(workspace); })}));
    return page;
}

SheetEditor* runningPage(Workspace& workspace, LiveSources& live)
{
    auto* page = new SheetEditor(workspace, SheetKind::running(),
                                 QObject::tr("Instances that you already hold count toward the need, the hosts and the "
                                             "rules, and the plan buys only the rest. "
                                             "Mark one as lost, and the plan bans its machine and replaces it."));
    QPushButton* adopt = pushButton("adopt", QObject::tr("Add the Plan's Picks"), page, [page, &workspace] {
        page->model().change(QObject::tr("Add the picks to running"),
                             [&](Sheet& sheet) { addPicks(sheet, *workspace.plan()); });
    });
    QObject::connect(&workspace.planner(), &Planner::stateChanged, adopt, [adopt, &workspace] {
        adopt->setEnabled(workspace.planner().isSettled() && !workspace.plan()->picks.empty());
    });
    const auto lose = [page, &workspace] {
        if (page->selectedRows().empty())
            Q_EMIT page->model().refused(QObject::tr("Select the lost instances first."));
        else
            workspace.edit(QObject::tr("Mark as lost"),
                           [&](Document& document) { markLost(document, page->selectedRows()); });
    };
    page->extras().addLayout(row(
        {adopt, pushButton("lost", QObject::tr("Mark as Lost"), page, lose), nullptr,
         pushButton("from-vast", QObject::tr("Load from Vast.ai"), page, [&live] { live.loadRunningInstances(); })}));
    return page;
}

} // namespace muster
