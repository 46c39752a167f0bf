#include "window/status_line.h"

#include "engine/base/text.h"
#include "formats/report/phrases.h"
#include "widgets/parts.h"
#include "widgets/theme.h"

#include <QPainter>

namespace muster {
namespace {

/// More would run off the line, so a summary leads and the tooltip has the rest.
constexpr std::size_t mostDescribedAtOnce = 2;

void onAnyChange(const Workspace& workspace, const LiveSources& live, QObject* context,
                 const std::function<void()>& follow)
{
    for (const auto changed : {&Workspace::sourcesChanged, &Workspace::openingChanged})
        QObject::connect(&workspace, changed, context, follow);
    QObject::connect(&workspace.planner(), &Planner::stateChanged, context, follow);
    QObject::connect(&live, &LiveSources::changed, context, follow);
}

class ProgressLine : public QWidget {
public:
    ProgressLine()
    {
        setFixedHeight(scaled(3));
        m_ticker.setInterval(std::chrono::milliseconds(30));
        connect(&m_ticker, &QTimer::timeout, this, [this] {
            if (++m_ticks >= quietTicks) update();
        });
    }

    void setBusy(bool isBusy)
    {
        if (isBusy == m_ticker.isActive()) return;
        isBusy ? m_ticker.start() : m_ticker.stop();
        if (std::exchange(m_ticks, 0) >= quietTicks) update();
    }

protected:
    void paintEvent(QPaintEvent*) override
    {
        const int length = width() / 4;
        if (m_ticks >= quietTicks)
            QPainter(this).fillRect((m_ticks % 50) * (width() + length) / 50 - length, 0, length, height(),
                                    colours().of(OfferStatus::Eligible));
    }

private:
    static constexpr int quietTicks = 5;
    QTimer m_ticker;
    int m_ticks = 0;
};

} // namespace

QWidget* statusLine(Workspace& workspace, const OfferView& view, LiveSources& live)
{
    auto* line = new QWidget;
    QLabel* showing = named(plainLabel({}), "showing", QObject::tr("Offers shown"));
    auto* faults = named(new ShortLabel(QPalette::BrightText), "source-faults", QObject::tr("Sources that failed"));
    auto* sources = named(new ShortLabel(QPalette::PlaceholderText), "source-line", QObject::tr("Sources"));
    QToolButton* retry = flatButton("retry", QObject::tr("Retry"), QObject::tr("Load the failed sources again"));
    QToolButton* cancel = flatButton("cancel", QObject::tr("Cancel"), QObject::tr("Stop loading"));
    for (QToolButton* button : {retry, cancel}) button->setAutoRaise(false);
    showing->setContentsMargins(scaled(4), 0, scaled(8), 0);
    line->setFixedHeight(scaled(22));
    QHBoxLayout* layout = row({showing, faults, retry, sources, cancel});
    layout->setStretch(1, 3);
    line->setLayout(layout);

    const auto follow = [=, &workspace, &view, &live] {
        showing->setText(QObject::tr("Showing %1 of %2")
                             .arg(qs(groupedNumber(static_cast<double>(view.shown()->rows.size()))),
                                  qs(groupedNumber(view.shown()->plan->snapshot().offerCount))));
        std::vector<std::string> bad;
        std::vector<std::string> good;
        if (workspace.isOpening()) good.emplace_back("Opening\u2026");
        for (const auto& [name, step] : live.progress()) good.push_back(name + ": " + step + "\u2026");
        std::vector<SourceInfo> loaded;
        for (const Source& source : workspace.sources()) {
            if (live.progress().contains(source.info.name)) continue;
            if (source.info.error.empty())
                loaded.push_back(source.info);
            else
                bad.push_back(sourceText(source.info));
        }
        if (loaded.size() > mostDescribedAtOnce) good.push_back(sourcesSummary(loaded));
        std::ranges::transform(loaded, std::back_inserter(good), sourceText);
        if (const std::string reach = live.reach(); !reach.empty()) bad.push_back("vast: " + reach);
        faults->say(qs(bad.empty() ? "" : "! " + joined(bad, "\n! ")));
        faults->setVisible(!bad.empty());
        sources->say(qs(joined(good, ";\n")));
        sources->setVisible(!good.empty() || bad.empty());
        retry->setVisible(!live.failedNames().isEmpty() && live.progress().empty());
        cancel->setVisible(workspace.isOpening() || !live.progress().empty());
    };
    onAnyChange(workspace, live, line, follow);
    QObject::connect(&view, &OfferView::shownChanged, line, follow);
    auto* ages = new QTimer(line);
    QObject::connect(ages, &QTimer::timeout, line, follow);
    ages->start(std::chrono::seconds(5));
    QObject::connect(retry, &QToolButton::clicked, line, [&live] { live.load(live.failedNames(), false); });
    QObject::connect(cancel, &QToolButton::clicked, line, [&] {
        live.cancel();
        workspace.cancelOpening();
    });
    follow();
    return line;
}

QWidget* progressLine(const Workspace& workspace, const LiveSources& live)
{
    auto* line = named(new ProgressLine, "progress", QObject::tr("Progress"));
    onAnyChange(workspace, live, line,
                [line, &workspace, &live] { line->setBusy(workspace.isBusy() || !live.progress().empty()); });
    return line;
}

} // namespace muster
