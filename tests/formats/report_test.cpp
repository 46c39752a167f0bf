#include "engine/base/money.h"
#include "engine/base/text.h"
#include "formats/export_formats.h"
#include "formats/policy/accounts_toml.h"
#include "formats/policy/policy_toml.h"
#include "formats/report/text_reports.h"
#include "present/answer/plan_tables.h"
#include "present/answer/statement.h"
#include "support/fixtures.h"

#include <QDate>
#include <QRegularExpression>
#include <QXmlStreamReader>

using namespace muster;
using namespace muster::test;

namespace {

constexpr std::string_view offers =
    "id,provider,kind,market,price,stock,gpu,gpus,reliability\n"
    "a,aws,catalog,spot,1,3,L4,1,0.99\nb,gcp,catalog,,2,9,L4,1,0.99\nc,gcp,catalog,,0.1,9,L4,1,0.5\n";
constexpr std::string_view policy = "fleet.need = 5\ncost = {hours = 10, disk_gb = 72, assume_disk_price = 1}\n"
                                    "require.where = ['reliability >= 0.97']\n";

std::string exported(std::string_view format, const Plan& plan) { return exportFormat(format).write(plan, {}).bytes; }

/// The words of the page, with a bar after each cell.
std::string wordsOf(const Plan& plan)
{
    return qs(exported("html", plan))
        .replace(qs("</td>"), qs("|"))
        .remove(QRegularExpression(qs("<[^>]*>")))
        .toStdString();
}

std::string partOf(const Plan& plan, const char* name)
{
    return run(qs("unzip"), {qs("-p"), written("plan.xlsx", exported("xlsx", plan)), qs(name)}).output;
}

PlanPtr planUnder(std::string_view toml, std::string_view more = {})
{
    const Accounts accounts = parseAccounts(toml);
    return makePlan(makeSnapshot({offersFrom(offers)}, nullptr, {}, accounts),
                    plainPolicy(std::string(policy) + std::string(more)));
}

} // namespace

class ReportTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void theApproverReadsAQuotesTermsAndNothingOfOtherSources()
    {
        Source other = offersFrom("id,price\ndear,99\n", "other.csv");
        other.info.warnings = {"a row was skipped"};
        const Source quote = offersFrom("id,price,price_per,min_hours,setup_fee\nNB-8,7200,month,4380,500\n");
        const std::string html = wordsOf(*makePlan(makeSnapshot({other, quote}), plainPolicy("cost.hours = 8760")));
        for (const char* term : {"NB-8 is quoted at", "binds you for", "a fee of $500.00"}) VERIFY_HAS(html, term);
        QVERIFY(!contains(html, "a row was skipped"));
    }

    void linesAddUpToTheHeadline()
    {
        const PlanPtr plan = planFor(offers, policy);
        for (const char* part :
             {"About $75.00 for", "spot|$1.00|10|$11.00|3|$33.00|", "|$21.00|2|$42.00|", "|5|$75.00|"})
            VERIFY_HAS(wordsOf(*plan), part);
        for (const char* part : {"Each $  Total $", "~11.00", "~33.00", "~42.00"}) VERIFY_HAS(planText(*plan), part);
    }

    void theUnitIsInWords_data()
    {
        textColumns({"unit", "words"});
        for (const auto& [unit, words] : {std::pair{"gpus", "GPUs"},
                                          {"vcpus", "vCPUs"},
                                          {"ram_gb", "GB of RAM"},
                                          {"instances", "instances"},
                                          {"slots", "slots"}})
            textRow(unit, {unit, words});
    }

    void theUnitIsInWords()
    {
        QFETCH(std::string, unit);
        QFETCH(std::string, words);
        const PlanPtr plan = planFor("id,price,stock,gpus,vcpus,ram_gb,slots\na,1,2,1,1,1,1\n",
                                     "fleet = {need = 2, unit = '" + unit + "'}");
        for (const std::string& text : {planText(*plan), wordsOf(*plan)})
            VERIFY_HAS(text, "2 of 2 " + words + " for 1 h");
    }

    void moneyIsAlignedRightInAnyCurrency()
    {
        for (const char* code : {"USD", "EUR", "CHF"}) {
            const DisplayCurrency currency{code, 1};
            const Table table = Table::of({"Total", "Change", "Name"},
                                          {{"~" + currency.amount(10), currency.change(-1), "a"},
                                           {currency.amountBeside(0.001, 10), currency.change(1), "b"}},
                                          currency);
            QCOMPARE(figureColumns(table), std::vector({true, true, false}));
        }
    }

    void aLongFleetIsGroupedAndStillAddsUp()
    {
        std::string many = "id,price,gpu,gpus\n";
        for (int index = 1; index <= 40; ++index) many += fmt::format("{0},{0},card {1},1\n", index, index % 20);
        const StatementTable table = fleetTable(*planFor(many, "fleet.need = 40"), 12);
        QCOMPARE(table.rows.size(), 13U);
        double total = 0;
        for (std::size_t line = 0; line < 12; ++line) total += std::get<double>(table.rows[line].back());
        QCOMPARE(total, 820.0);
        COMPARE_TEXT(std::get<std::string>(table.rows[11].front()), "9 kinds");
    }

    void theReportExplainsItself()
    {
        const std::string words = wordsOf(*planFor(offers, policy));
        for (const std::string& part : std::initializer_list<std::string>{
                 std::to_string(QDate::currentDate().year()) + " from prices of unknown age",
                 "Reliability at least 97%", "it assumes disk at $1.00 a GB-month.",
                 "3 spot instances for $33.00 of the total", "Offers", "$/GPU-h"})
            VERIFY_HAS(words, part);
        VERIFY_HAS(wordsOf(*planFor(offers,
                                    std::string(policy) + "risk = {assume_spot_life_hours = 6, restart_minutes = 10}")),
                   "taken to last 6 h");
        VERIFY_HAS(wordsOf(*planFor(offers, "fleet.need = 99")), "Why there is no fleet");
    }

    void theReportNamesOnlyTheAssumptionsInUse()
    {
        const PlanPtr plan =
            planFor("id,provider,price\na,verda,1\n", "cost = {disk_gb = 9, image_gb = 9, provider_prices = true, "
                                                      "assume_disk_price = 0.1, assume_download_price = 0.5}");
        VERIFY_HAS(wordsOf(*plan), "it assumes download at $0.50 a GB.");
    }

    void peopleReadTheirOwnCurrencyAndTerms()
    {
        const PlanPtr plan = planUnder(
            "currency = 'EUR'\ntax = 0.28\nrates.EUR = 2\naccount = [{provider = 'gcp', discount = 0.25, credit = 8}]");
        for (const char* part : {"About \u20ac32.50 before credit and tax for", "\u20ac36.48",
                                 "List price|\u20ac37.50|", "Credit used|-\u20ac4.00|", "25% off", "\u20ac/GPU-h"})
            VERIFY_HAS(wordsOf(*plan), part);
        QVERIFY(!contains(wordsOf(*plan), "$"));
        VERIFY_HAS(planText(*plan), "~16.50");
        VERIFY_HAS(planText(*plan), "Left to pay \u20ac36.48");
        QVERIFY(!contains(planText(*plan), "$"));
        VERIFY_HAS(partOf(*plan, "xl/worksheets/sheet2.xml"), "<v>16.5</v>");
        VERIFY_HAS(partOf(*plan, "xl/styles.xml"), "&quot;\u20ac&quot;#,##0.00");
        VERIFY_HAS(partOf(*plan, "xl/worksheets/sheet3.xml"), "<v>65</v>");
    }

    void whatStandsBesideTheTotalHasTaxToo()
    {
        // Five on demand cost $105.
        VERIFY_HAS(planText(*planUnder("tax = 0.5", "risk = {assume_spot_life_hours = 6, restart_minutes = 10}")),
                   "comes to $157.50 with tax");
        const PlanPtr cluster =
            makePlan(makeSnapshot({offersFrom("id,price,site\na,1,here\nb,3,there\n")}, nullptr, {}, {.tax = 0.5}),
                     plainPolicy("fleet.same = ['site']"));
        VERIFY_HAS(wordsOf(*cluster), "$3.00|+$3.00|");
    }

    void aRebuiltCardShowsItsMemory()
    {
        VERIFY_HAS(planText(*planFor("id,price,gpu,gpus,vram_gb\na,1,RTX 4090,1,48\n")), "RTX 4090 48 GB");
        QVERIFY(!contains(planText(*planFor("id,price,gpu,gpus,vram_gb\na,1,RTX 4090,1,24\n")), "24 GB"));
    }

    void aLeaseThatIsLaterAndDearerIsNotOffered()
    {
        const PlanPtr plan =
            planFor("id,price,gpus\na,1,1\n",
                    "work = {amount = 2, deadline_hours = 4, step_hours = 1, rate = [{per_hour = 1}]}");
        const Table table =
            leaseTable(*plan, {{.size = 1, .cost = 9}, {.size = 2, .cost = plan->totals.cost}, {.size = 3, .cost = 5}});
        QCOMPARE(table.rowCount, 2U);
        VERIFY_HAS(wordsOf(*plan), "h of the 4 allowed");
    }

    void everyFormGivesThePaymentAndTheBreakEven()
    {
        const PlanPtr plan = planUnder("currency = 'EUR'\ntax = 0.28\nrates.EUR = 2\n"
                                       "account = [{provider = 'gcp', discount = 0.25, credit = 8}]",
                                       "risk = {assume_spot_life_hours = 6, restart_minutes = 10}");
        // Five on demand cost $80, less the credit of $8.
        const std::string rival = "comes to \u20ac36.00 against this one";
        for (const std::string& text : {planText(*plan), wordsOf(*plan), partOf(*plan, "xl/sharedStrings.xml")}) {
            for (const char* part :
                 {"List price", "Discount", "Credit used", "Tax, 28%", "Left to pay", "Spot wins while"})
                VERIFY_HAS(text, part);
            VERIFY_HAS(text, rival);
        }
    }

    void theWorkbookOpensOnItsSummary()
    {
        const PlanPtr plan = planFor(offers, policy);
        QStringList names;
        for (QXmlStreamReader reader(qs(partOf(*plan, "xl/workbook.xml"))); !reader.atEnd();)
            if (reader.readNext() == QXmlStreamReader::StartElement && reader.name() == u"sheet")
                names << reader.attributes().value(qs("name")).toString();
        QCOMPARE(names.join(u','), qs("Summary,Fleet,Cost parts,Policy,Sources,Picks"));
        for (const char* total : {"<v>33</v>", "<v>42</v>", "<v>75</v>"})
            VERIFY_HAS(partOf(*plan, "xl/worksheets/sheet2.xml"), total);
        QVERIFY(exported("xlsx", *plan) == exported("xlsx", *plan));
    }

    void textStaysText()
    {
        constexpr std::string_view awkward = "=x <b>& {body} </td><script>";
        const Accounts accounts{.list = {{.provider = folded(awkward), .discount = 0.1}}};
        const PlanPtr plan = makePlan(
            makeSnapshot({offersFrom(fmt::format("id,provider,price,gpu,gpus,region\n{0},{0},1,{0},1,{0}\n", awkward))},
                         nullptr, {}, accounts),
            plainPolicy(fmt::format("rule = [{{name = '{}', at_most = 9}}]", awkward)));
        const std::string html = exported("html", *plan);
        for (const char* part : {"=x &lt;b&gt;&amp; {body} &lt;/td&gt;&lt;script&gt;: 10% off", "<svg"})
            QVERIFY2(contains(html, part), part);
        for (const char* part : {"<b>&", "<script", "http:", "https:"}) QVERIFY2(!contains(html, part), part);
        QVERIFY(!contains(partOf(*plan, "xl/worksheets/*.xml"), "<f>"));
        QStringList texts;
        for (QXmlStreamReader reader(qs(partOf(*plan, "xl/sharedStrings.xml"))); !reader.atEnd();)
            if (reader.readNext() == QXmlStreamReader::Characters) texts << reader.text().toString();
        QVERIFY(texts.contains(qs(awkward)));
    }
};

QTEST_GUILESS_MAIN(ReportTest)
#include "report_test.moc"
