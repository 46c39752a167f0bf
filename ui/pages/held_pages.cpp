#include "formats/offers/inventory.h"
#include "pages/pages.h"
#include "pages/sheet_editor.h"
#include "widgets/parts.h"

#include <QSpinBox>

namespace muster {

SheetEditor* inventoryPage(Workspace& workspace, const std::function<void()>& openExample)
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
    page->addExtras({pushButton("power-classes", QObject::tr("Make Power Classes from Watts"), page, makeClasses),
                     classes, nullptr, pushButton("example", QObject::tr("Open the Example Lab"), page, openExample)});
    return page;
}

SheetEditor* runningPage(Workspace& workspace, LiveSources& live)
{
    auto* page = new SheetEditor(workspace, SheetKind::running(),
                                 QObject::tr("Instances that you already hold count toward the need, the hosts and the "
                                             "rules, and the plan buys only the rest. "
                                             "Mark one as lost, and the plan replaces it: never with the same machine, "
                                             "but perhaps with the same catalog type."));
    QPushButton* adopt = pushButton("adopt", QObject::tr("Add the Plan's Pic&ks"), page, [page, &workspace] {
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
    page->addExtras(
        {adopt, pushButton("lost", QObject::tr("Mark as &Lost"), page, lose), nullptr,
         pushButton("from-vast", QObject::tr("Load from Vast.ai"), page, [&live] { live.loadRunningInstances(); })});
    return page;
}

} // namespace muster
