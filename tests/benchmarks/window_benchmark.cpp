// Times the real window. compare.py runs it under Xvfb.
#include "engine/base/sorting.h"
#include "formats/io/qt_text.h"
#include "widgets/theme.h"
#include "window/main_window.h"

#include <QAbstractBarSeries>
#include <QApplication>
#include <QBarSet>
#include <QChartView>
#include <QDateTime>
#include <QElapsedTimer>
#include <QHeaderView>
#include <QLineEdit>
#include <QSlider>
#include <QTabWidget>
#include <QTableView>
#include <QTest>

using namespace muster;

namespace {

void waitUntil(const std::function<bool()>& isDone)
{
    QTimer wake;
    wake.start(1);
    while (!isDone()) QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
}

bool showsPlan(MainWindow& window)
{
    return window.workspace().planner().isSettled() && window.view().shown()->plan == window.workspace().plan() &&
           !window.workspace().isBusy();
}

void settle(MainWindow& window)
{
    waitUntil([&] { return showsPlan(window); });
    QTest::qWait(300);
}

/// Notes when a widget is painted, once `isFresh` holds.
class PaintWatch : public QObject {
public:
    PaintWatch(QAbstractScrollArea& widget, std::function<bool()> isFresh) : m_isFresh(std::move(isFresh))
    {
        widget.viewport()->installEventFilter(this);
    }

    bool eventFilter(QObject*, QEvent* event) override
    {
        hasPainted = hasPainted || (event->type() == QEvent::Paint && m_isFresh());
        return false;
    }

    bool hasPainted = false;

private:
    std::function<bool()> m_isFresh;
};

void timeStart(MainWindow& window)
{
    waitUntil([&] {
        return showsPlan(window) && !window.findChild<QWidget*>(qs("prices"))->accessibleDescription().isEmpty();
    });
    window.repaint();
    fmt::print("Start to a painted plan: {} ms\n",
               QDateTime::currentMSecsSinceEpoch() - qgetenv("STARTED_MS").toLongLong());
}

double tailShown(const QChartView& chart)
{
    return static_cast<QAbstractBarSeries*>(chart.chart()->series().back())
        ->barSets()[static_cast<int>(OfferStatus::Tail)]
        ->sum();
}

void timeEdits(MainWindow& window)
{
    settle(window);
    auto* chart = window.findChild<QChartView*>(qs("prices"));
    auto* slider = window.findChild<QSlider*>(qs("tail.drop-slider"));
    std::vector<double> times;
    for (int percent = 5; percent < 45; ++percent) {
        const double tailBefore = tailShown(*chart);
        const auto isNew = [&](const PlanPtr& plan) { return plan->policy().tailDrop == percent / 100.0; };
        PaintWatch table(*window.findChild<QTableView*>(qs("offers")),
                         [&] { return isNew(window.view().shown()->plan); });
        PaintWatch prices(*chart, [&] { return tailShown(*chart) != tailBefore; });
        QElapsedTimer clock;
        clock.start();
        slider->setValue(percent);
        waitUntil([&] { return table.hasPainted && prices.hasPainted; });
        times.push_back(static_cast<double>(clock.nsecsElapsed()) / 1e6);
        settle(window);
    }
    fmt::print("Edit to repainted table and charts: median {:.0f} ms, longest {:.0f} ms\n", median(times),
               std::ranges::max(times));
}

void timeStalls(MainWindow& window)
{
    QElapsedTimer clock;
    qint64 longest = 0;
    QTimer pulse;
    QObject::connect(&pulse, &QTimer::timeout, &pulse, [&] { longest = std::max(longest, clock.restart()); });
    clock.start();
    pulse.start(1);
    const auto during = [&](std::string_view name, const std::function<void()>& action) {
        action();
        waitUntil([&] { return showsPlan(window); });
        QTest::qWait(1500);
        fmt::print("Longest stall while {}: {} ms\n", name, std::exchange(longest, 0));
    };
    auto* table = window.findChild<QTableView*>(qs("offers"));
    during("loading", [] {});
    for (const FieldId id : {field::Price, field::Id})
        during("sorting", [&] { table->horizontalHeader()->setSortIndicator(id, Qt::DescendingOrder); });
    for (const char* filter : {"country = EU and price < 3", ""})
        during("filtering", [&] { window.view().setFilter(qs(filter)); });
    during("selecting all", [&] { table->selectAll(); });
    during("dragging", [&] {
        for (int percent = 0; percent < 40; ++percent) {
            window.findChild<QSlider*>(qs("tail.drop-slider"))->setValue(percent);
            QTest::qWait(percent % 10 == 9 ? 600 : 30);
        }
    });
    for (const int tab : {1, 2})
        during("showing another chart",
               [&] { window.findChild<QTabWidget*>(qs("market-charts"))->setCurrentIndex(tab); });
}

} // namespace

int main(int argc, char** argv)
{
    try {
        const QApplication application(argc, argv);
        const QStringList words = QApplication::arguments();
        applyTheme(ThemeChoice::Light);
        MainWindow window;
        window.start({.offers = words.mid(2, 1), .policy = words.value(3)});
        window.show();
        if (words.value(1) == u"start")
            timeStart(window);
        else if (words.value(1) == u"edit")
            timeEdits(window);
        else
            timeStalls(window);
        std::fflush(stdout);
        std::_Exit(0);
    } catch (const std::exception& error) {
        std::fprintf(stderr, "%s\n", error.what());
        return 1;
    }
}
