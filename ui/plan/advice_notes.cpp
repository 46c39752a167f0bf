#include "plan/advice_notes.h"

#include "engine/policy/safeguards.h"
#include "formats/io/qt_text.h"
#include "present/answer/launch_text.h"
#include "present/answer/time_text.h"
#include "state/document/workspace.h"
#include "state/models/shown_text.h"
#include "widgets/controls.h"
#include "widgets/parts.h"

#include <QPushButton>
#include <QVBoxLayout>

namespace muster {
namespace {

struct Advice {
    /// Empty hides the note.
    std::string text;
    /// The title of the edit that takes the advice; empty where there is none.
    QString action;
    std::function<void(Policy&)> edit;
    std::string toolTip;
};

QWidget* adviceNote(Workspace& workspace, const char* name, const char* linkName, Advice (*adviceOf)(const Planner&))
{
    const Planner& planner = workspace.planner();
    auto* note = new QWidget;
    Note* text = named(new Note(QPalette::WindowText), name, {});
    QPushButton* link = linkButton(linkName, {}, note, [&workspace, &planner, adviceOf] {
        if (const Advice advice = adviceOf(planner); advice.edit) workspace.editPolicy(advice.action, advice.edit);
    });
    QVBoxLayout* layout = column(note);
    layout->setContentsMargins(0, 0, 0, scaled(space::tight));
    layout->setSpacing(0);
    layout->addWidget(text);
    layout->addLayout(row({link, nullptr}));

    const auto follow = [&planner, adviceOf, note, text, link] {
        const Advice advice = adviceOf(planner);
        text->say(qs(advice.text));
        text->setToolTip(toolTipOf(qs(advice.toolTip)));
        link->setText(advice.action);
        link->setHidden(advice.action.isEmpty());
        note->setHidden(advice.text.empty());
    };
    for (const auto changed : {&Planner::stateChanged, &Planner::insightsChanged})
        QObject::connect(&planner, changed, note, follow);
    follow();
    return note;
}

Advice onLaunching(const Planner& planner)
{
    const LaunchOptions& options = planner.insights().launch;
    std::string text = launchText(options, *planner.current());
    if (!options.nearest) return {std::move(text)};
    const Launcher launcher = options.nearest->launcher;
    return {std::move(text), QObject::tr("Plan for %1").arg(qs(titleOf(launcher))),
            [launcher](Policy& policy) { policy.launch.with = launcher; },
            launchObstacleText(options, *planner.current())};
}

Advice onCommitting(const Planner& planner)
{
    const RulePrice* price = planner.insights().priceOf(Lever::Kind::Safeguard, safeguard::Commitments);
    return {commitmentSavingText(*planner.current(), price), QObject::tr("Allow commitments"),
            [](Policy& policy) { setAllowed(policy, safeguard::Commitments, true); }};
}

} // namespace

QWidget* launchAdvice(Workspace& workspace)
{
    return adviceNote(workspace, "launch-advice", "plan-for-nearest-launcher", onLaunching);
}

QWidget* commitmentAdvice(Workspace& workspace)
{
    return adviceNote(workspace, "commitment-advice", "allow-commitments", onCommitting);
}

} // namespace muster
