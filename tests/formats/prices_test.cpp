#include "engine/base/text.h"
#include "engine/prices/gpu_policy.h"
#include "engine/query/matching.h"
#include "formats/import/offer_files.h"
#include "formats/io/csv_table.h"
#include "formats/io/times.h"
#include "formats/report/price_reports.h"
#include "present/answer/phrases.h"
#include "present/notices/notice_wording.h"
#include "present/words/price_wording.h"
#include "support/fixtures.h"

#include <map>

using namespace muster;
using namespace muster::test;

namespace {

PriceGrid wholeGrid(const ListedPrices& prices, bool isSpot = false)
{
    return prices.grid(prices.snapshot().offers, isSpot);
}

/// "H100 80: a 2 Best in its row, b 3 Up to double".
std::string textOf(const PriceGrid& grid)
{
    std::vector<std::string> rows;
    for (const GridRow& row : grid.rows) {
        std::vector<std::string> cells;
        for (std::size_t column = 0; column < row.cells.size(); ++column)
            if (const PriceCell& cell = row.cells[column]; !cell.offers.empty())
                cells.push_back(
                    fmt::format("{} {} {}", grid.providers[column], shortNumber(cell.lowest), tierWords(cell.tier)));
        rows.push_back(
            fmt::format("{}{} {}: {}", row.gpu, row.isShare ? " (part)" : "", row.vramGb, joined(cells, ", ")));
    }
    return joined(rows, "; ");
}

using Record = std::map<std::string, std::string>;

void forEachRecord(const std::string& csv, const std::function<void(const Record&)>& read)
{
    CsvTable table(csv, {{"id"}});
    table.forEachRow([&](const CsvRecord& row) {
        Record record;
        for (const char* key : {"market", "provider", "gpu", "vram_gb", "gpus", "price", "stock", "lowest", "offers"})
            record[key] = row[table.column(key)];
        read(record);
    });
}

Source ofDay(int day, double price)
{
    return offersFrom(fmt::format("id,provider,price,gpu,gpus\nd{},acme,{},L4,2\n", day, 2 * price),
                      fmt::format("acme-2026-03-{:02}.csv", day));
}

} // namespace

class PricesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aFamilyHasARowOfItsOwn()
    {
        const SnapshotPtr snapshot =
            makeSnapshot({offersFrom("id,provider,price,gpu,gpus,vram_gb\na,aws,3,A100 SXM,1,80\n"
                                     "b,aws,2,A100 PCIe,1,40\nc,gcp,4,A100 SXM,1,80\nd,gcp,9,H100 SXM,1,80\n")});
        const ListedPrices listed(snapshot);
        PriceGrid grid = listed.grid(snapshot->offers, false);
        listed.addFamilyRows(grid);
        std::vector<std::string> names;
        for (const GridRow& row : grid.rows) names.push_back(modelName(row));
        COMPARE_TEXT(joined(names, "|"), "H100 SXM|Any A100|A100 SXM|A100 PCIe");
        const GridRow& family = grid.rows[1];
        QVERIFY(family.cells[0].lowest == 2 && family.cells[1].lowest == 4 && family.median() == 3);
        COMPARE_TEXT(picksOf(*makePlan(snapshot, policyForGpu(family, false, {}, *snapshot->market))), "b");
    }

    void theGrid_data()
    {
        textColumns({"offers", "grid"});
        textRow("by the GPU, in tiers",
                {"1,a,,,,16,H100,8,80,,\n2,b,,,,2.5,H100,1,80,,\n3,c,,,,4,H100,1,80,,\n4,d,,,,4.01,H100,1,80,,\n5,a,,,,"
                 "3,H100,1,80,,",
                 "H100 80: a 2 Best in its row, b 2.5 Up to 25% more, c 4 Up to double, d 4.01 Over double"});
        textRow("sizes apart", {"1,a,,,,1,A100,1,40,,\n2,b,,,,2,A100,1,80,,",
                                "A100 80: b 2 Best in its row; A100 40: a 1 Best in its row"});
        textRow("a share", {"1,a,,,,1,A10,0.5,,,", "A10 (part) 12: a 2 Best in its row"});
        textRow("only what can be rented on demand at a known price",
                {"1,a,spot,,,1,L4,1,,,\n2,b,,owned,,0.1,L4,1,,,\n3,c,,,0,1,L4,1,,,\n4,d,,,,0,L4,1,,,\n5,e,,,,,L4,1,,,"
                 "\n6,f,,,,1,L4,,,,\n7,g,,,,3,L4,1,,,",
                 "L4 24: g 3 Best in its row"});
        textRow("a price in doubt is never the best",
                {"1,a,,catalog,,1,L4,1,,,,missing-charge\n2,b,,catalog,,2,L4,1,,,The price is fine.\n"
                 "3,c,,catalog,,1,L4,1,,,Kept by hand.,rough",
                 "L4 24: a 1 Price in doubt, b 2 Best in its row, c 1 Price in doubt"});
        textRow("nor does it hide the best",
                {"1,a,,catalog,,0.1,L4,1,,t,,,n\n2,a,,catalog,,1,L4,1,,t,,,e\n3,a,,catalog,,1,L4,1,,t,,,s\n"
                 "4,a,,catalog,,1,L4,1,,t,,,w\n5,b,,,,1.2,L4,1,,,",
                 "L4 24: a 0.1 Price in doubt, b 1.2 Up to 25% more"});
    }

    void theGrid()
    {
        QFETCH(std::string, offers);
        QFETCH(std::string, grid);
        const Source source = offersFrom(
            "id,provider,market,kind,stock,price,gpu,gpus,vram_gb,instance_type,caveat,price_doubt,region\n" + offers);
        COMPARE_TEXT(textOf(wholeGrid(ListedPrices(makeSnapshot({source})))), grid);
    }

    void aPriceWithNoRateIsLeftOut()
    {
        const Source source = offersFrom("id,provider,price,gpu,gpus,currency\n1,a,1,L4,1,EUR\n2,b,2,L4,1,USD\n");
        const PriceGrid grid = wholeGrid(ListedPrices(makeSnapshot({source})));
        COMPARE_TEXT(textOf(grid), "L4 24: b 2 Best in its row");
        COMPARE_TEXT(leftOutSentence(grid), "Left out: 1 offer of unknown price");
    }

    void soughtModelsComeFirst()
    {
        const SnapshotPtr snapshot =
            makeSnapshot({offersFrom("id,price,gpu,gpus,country\n1,1,L4,1,DE\n2,2,H100,1,DE\n3,3,B200,1,US\n")});
        const SearchReading search = readSearch("l4 eu", *snapshot->market);
        const OfferTable table = plainTable(snapshot);
        const PriceGrid grid = ListedPrices(snapshot).grid(matching(queryForOtherGpus(search).value_or("?"), table),
                                                           matching(search.query, table), false);
        QCOMPARE(grid.rows.size(), 2U);
        QVERIFY(grid.rows[0].gpu == "L4" && grid.rows[0].isSought && !grid.rows[1].isSought);
    }

    void theGridAgreesWithAPlainGroupingOfTheOffers()
    {
        REQUIRE_SHARED_DATA();
        const QString files =
            qs(R"( --format csv --offers "%1skypilot" --offers "%1vast/sweep-2026-08-08.jsonl")").arg(sharedFile(""));
        const auto cellOf = [](const Record& row) {
            return joined({row.at("market"), row.at("provider"), row.at("gpu"), row.at("vram_gb")}, "/");
        };
        const auto number = [](const std::string& text) { return parseNumber(text).value_or(unknown); };
        std::map<std::string, std::pair<double, double>> grouped;
        forEachRecord(runCli(qs("offers") + files).output, [&](const Record& row) {
            const double price = number(row.at("price")) / number(row.at("gpus"));
            if (!std::isfinite(price) || row.at("gpu").empty() || row.at("stock") == "0") return;
            auto& [lowest, count] = grouped.try_emplace(cellOf(row), unlimited, 0).first->second;
            lowest = std::min(lowest, price);
            ++count;
        });
        QVERIFY(grouped.size() > 200);
        std::size_t cells = 0;
        forEachRecord(runCli(qs("prices") + files).output, [&](const Record& row) {
            ++cells;
            QCOMPARE(number(row.at("lowest")), grouped[cellOf(row)].first);
            QCOMPARE(number(row.at("offers")), grouped[cellOf(row)].second);
        });
        QCOMPARE(cells, grouped.size());
    }

    void theCommandTakesPlainWords()
    {
        written("market.csv", "id,provider,market,price,gpu,gpus,country\n1,vast,spot,2,H100,2,DE\n2,vast,,3,H100,1,"
                              "DE\n3,gcp,spot,0.5,H100,1,US\n");
        const Finished both = runCli(qs("prices h100 eu --offers market.csv"));
        VERIFY_HAS(both.errors, "read as: GPU is H100; Place is the EU");
        VERIFY_HAS(both.output, "per GPU-hour, on demand, in USD");
        VERIFY_HAS(both.output, "per GPU-hour, spot, in USD");
        VERIFY_HAS(both.output, "H100 (form unknown)");
        QVERIFY(!contains(both.output, "Google"));
        QVERIFY(!contains(both.errors, "The plan"));
        VERIFY_HAS(runCli(qs("prices h100 --sample")).output, "The prices are invented.");
        const QJsonArray cells =
            parsedJson(runCli(qs("prices h100 eu spot --offers market.csv --format json")).output)[u"prices"].toArray();
        QCOMPARE(cells.size(), 1);
        QCOMPARE(cells[0][u"lowest"].toDouble(), 1.0);
        QCOMPARE(runCli(qs("prices wombat --offers market.csv")).code, 2);
    }

    void filesAreDatedByTheirPaths_data()
    {
        textColumns({"path", "day"});
        textRow("in the name", {"prices_2026-03-04.csv", "2026-03-04"});
        textRow("run together", {"20260304.csv", "2026-03-04"});
        textRow("a folder", {"2026-03-04/acme/offers.csv", "2026-03-04"});
        textRow("a folder that says more", {"2026-03-04 project/offers.csv", ""});
        textRow("no such day", {"order-20261399.csv", ""});
        textRow("within a number", {"order-120260304.csv", ""});
        textRow("to come", {"until-2099-01-01.csv", ""});
    }

    void filesAreDatedByTheirPaths()
    {
        QFETCH(std::string, path);
        QFETCH(std::string, day);
        COMPARE_TEXT(isoTime(offersFrom("id,price\na,1\n", path).info.time).substr(0, 10), day);
    }

    void onlyTheNewestOfASeriesIsOnSale()
    {
        const Source other = offersFrom("id,provider,price\nq,acme,1\n", "quote-2026-01-01.csv");
        const SnapshotPtr snapshot = makeSnapshot({ofDay(9, 3), ofDay(1, 1), other});
        COMPARE_TEXT(idsOf(*snapshot->market, snapshot->offers.rows()), "d9 q");
    }

    void olderFilesGetOneNoticeAndDoNotAgeThePrices()
    {
        const PlanPtr plan = makePlan(makeSnapshot({ofDay(1, 1), ofDay(2, 1), ofDay(3, 1), ofDay(9, 3)}), {});
        std::vector<WordedNotice> notices = wordedNotices(*plan);
        std::erase_if(notices, [](const WordedNotice& notice) { return notice.code != "older-snapshot"; });
        QCOMPARE(notices.size(), 1U);
        VERIFY_HAS(notices.front().text, "and 2 more dated files: 3 offers left out");
        QCOMPARE(priceTime(*plan), ofDay(9, 3).info.time);
    }

    void aVerdictNeedsAWeek_data()
    {
        textColumns({"prices", "verdict", "standing"});
        textRow("six days", {"2 2 2 2 2 1", "", "Too few days to compare: 6 of 7"});
        textRow("low", {"2 2 2 2 3 3 1.87", "A good day", "$0.13 below the median of $2.00"});
        textRow("usual", {"2 2 2 2 3 3 2.02", "A usual day", "Near the median of $2.00"});
        textRow("high", {"1 1 2 2 2 2 2.5", "A dear day", "$0.50 above the median of $2.00"});
    }

    void aVerdictNeedsAWeek()
    {
        QFETCH(std::string, prices);
        QFETCH(std::string, verdict);
        QFETCH(std::string, standing);
        std::vector<Source> sources;
        std::vector<DailyLow> past;
        for (const std::string_view price : split(prices, " ")) {
            sources.push_back(ofDay(static_cast<int>(sources.size()) + 1, parseNumber(price).value_or(0)));
            // A second file of one day is no second day.
            for (int copy = 0; copy < 2; ++copy) std::ranges::copy(dailyLows(sources.back()), std::back_inserter(past));
        }
        const ListedPrices listed(makeSnapshot(sources));
        const PriceGrid grid = wholeGrid(listed);
        const PriceHistory history = priceHistory(cellName(grid, grid.rows.at(0), 0), past, dailyLows(listed, 0));
        QCOMPARE(history.days.size(), sources.size());
        COMPARE_TEXT(verdictWords(history), verdict);
        COMPARE_TEXT(standingSentence(history, {}), standing);
    }
};

QTEST_GUILESS_MAIN(PricesTest)
#include "prices_test.moc"
