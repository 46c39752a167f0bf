#include "engine/base/text.h"
#include "engine/prices/price_grid.h"
#include "formats/import/guessing.h"
#include "formats/import/offer_files.h"
#include "formats/import/preview.h"
#include "formats/io/workbook.h"
#include "formats/offers/inventory.h"
#include "formats/policy/policy_toml.h"
#include "formats/power/workload_file.h"
#include "import_trial.h"
#include "support/fixtures.h"
#include "support/stand_ins.h"
#include "workbooks.h"

using namespace muster;
using namespace muster::test;

namespace {

/// B is the cheaper, and its last cell says why it must not win.
std::string twoRows(std::string_view heading, std::string_view first, std::string_view second)
{
    return fmt::format("SKU,GPU,GPUs,Price per server per hour (USD),{}\nA,H100,8,20,{}\nB,H100,8,15,{}\n", heading,
                       first, second);
}

/// The picks for eight GPUs over 72 hours, under the default policy.
std::string winnerOf(const SnapshotPtr& snapshot)
{
    return picksOf(*makePlan(snapshot, parsePolicy("fleet = {need = 8, unit = 'gpus'}\ncost.hours = 72")));
}

std::string jobsIn(const QString& path, const ImportOptions& options = {})
{
    std::vector<std::string> lines;
    for (const Job& job : parseWorkload(readTable(path, ImportKind::Workload, options).text))
        lines.push_back(fmt::format("{} {} {} {} {}", job.name, shortNumber(job.vcpus), shortNumber(job.ramGb),
                                    job.gpus, shortNumber(job.hours)));
    return joined(lines, "; ");
}

/// The rows of a sheet in OpenDocument, from lines of cells apart by commas.
std::string odsRows(std::string_view csv)
{
    std::string xml;
    for (const std::string_view line : split(csv, "\n"))
        xml += "<table-row><table-cell><p>" + replaced(line, ",", "</p></table-cell><table-cell><p>") +
               "</p></table-cell></table-row>";
    return xml;
}

std::string twoSheets(std::string_view first, std::string_view secondName, const std::string& secondRows)
{
    return odsWith(fmt::format(R"({}</table><table name="{}">{})", odsRows(first), secondName, secondRows));
}

std::string xlsxRow(std::string_view cells)
{
    return R"(<row><c t="str"><v>)" + replaced(cells, ",", R"(</v></c><c t="str"><v>)") + "</v></c></row>";
}

} // namespace

class MisreadingTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aColumnThatChangesARowIsRead_data()
    {
        textColumns({"sheet", "keys", "values"});
        const auto add = [](const char* heading, const char* first, const char* second, const char* keys,
                            const char* values) {
            textRow(fmt::format("{} {} {}", heading, first, second), {twoRows(heading, first, second), keys, values});
        };
        for (const char* late : {"Sold out", "Q3 2027", "4-6 weeks", "2099-03-01", "Not available", "Waitlist", ""})
            add("Availability", "In stock", late, "stock", "-; 0");
        for (const char* none : {"No", "unavailable", "none", "0"}) {
            add("In stock", "Yes", none, "stock", "-; 0");
            add("In stock", "4", none, "stock", "4; 0");
        }
        add("Sold out?", "No", "Yes", "stock", "-; 0");
        add("Lead time (days)", "0", "30", "stock", "-; 0");
        add("Valid until", "2099-01-31", "2020-01-31", "stock", "-; 0");
        add("Notes", "", "Out of stock", "stock", "-; 0");
        add("Term", "On-demand", "1-year reserved", "market min_hours", "on-demand,-; reserved,8760");
        add("Term (months)", "0", "12", "market min_hours", "on-demand,-; reserved,8760");
        add("Commitment", "None", "3 yr", "market min_hours", "on-demand,-; reserved,26280");
        add("Billing", "On demand", "Reserved", "market", "on-demand; reserved");
        add("Market", "on-demand", "reserved", "market", "on-demand; reserved");
        for (const char* spot : {"Spot", "Low Priority", "Preemptible"})
            add("Type", "On-demand", spot, "market", "on-demand; spot");
        add("Spot", "0", "1", "market price", "on-demand,20; spot,15");
        add("Interruptible", "FALSE", "TRUE", "market", "on-demand; spot");
    }

    void aColumnThatChangesARowIsRead()
    {
        QFETCH(std::string, sheet);
        QFETCH(std::string, keys);
        QFETCH(std::string, values);
        const Trial trial(sheet);
        COMPARE_TEXT(trial.asked(), "");
        COMPARE_TEXT(valuesOf(*trial.market(), keys), values);
        COMPARE_TEXT(winnerOf(trial.snapshot()), "A");
        QVERIFY(fittedTo(trial.table, parseMapping(mappingText(trial.mapping))) == trial.mapping);

        const std::string own = replaced(sheet, "SKU,GPU,GPUs,Price per server per hour (USD)", "id,gpu,gpus,price");
        COMPARE_TEXT(winnerOf(makeSnapshot({offersFrom(own)})), "A");
    }

    void aColumnInDoubtIsAsked_data()
    {
        textColumns({"heading", "first", "second", "question"});
        textRow("a bare term", {"Term", "1", "12", "Is \"Term\" in hours or months?"});
        textRow("a bare least term", {"Minimum term", "1", "12", "in hours or months?"});
        textRow("unknown words", {"Availability", "In stock", "Talk to us", "What is \"Availability\"?"});
        textRow("a remark", {"Notes", "Fast NVMe", "Sold out until spring", "What is \"Notes\"?"});
        textRow("a duration", {"Option", "1 month", "12 months", "What is \"Option\"?"});
        textRow("a quote that has run out", {"Expires", "2020-01-31", "2020-01-31", "What is \"Expires\"?"});
        textRow("a fee that may recur", {"Support fee", "0", "99", "What is \"Support fee\"?"});
        textRow("a word beside a known one", {"Purchase type", "Regular", "Queued", "What is \"Purchase type\"?"});
        textRow("a day to come", {"Launch", "2024-01-01", "2099-06-01", "What is \"Launch\"?"});
        textRow("a fee in a remark", {"Notes", "", "Setup fee $500", "What is \"Notes\"?"});
        textRow("a day in a remark", {"Notes", "", "Available from March 2099", "What is \"Notes\"?"});
        textRow("money that some rows pay", {"Extras", "0", "$500", "What is \"Extras\"?"});
        textRow("none left", {"Remaining", "4", "0", "What is \"Remaining\"?"});
        textRow("a period beside an hourly price", {"Billing", "Hourly", "Monthly", "What is \"Billing\"?"});
        textRow("a least order", {"MOQ", "1", "16", "What is \"MOQ\"?"});
        textRow("each row its own date", {"Updated", "2025-03-01", "2024-01-01", "What is \"Updated\"?"});
    }

    void aColumnInDoubtIsAsked()
    {
        QFETCH(std::string, heading);
        QFETCH(std::string, first);
        QFETCH(std::string, second);
        QFETCH(std::string, question);
        Trial trial(twoRows(heading, first, second));
        VERIFY_HAS(trial.asked(), question);
        COMPARE_TEXT(trial.answer("Ignore").asked(), "");
        QVERIFY(fittedTo(trial.table, parseMapping(mappingText(trial.mapping))) == trial.mapping);

        const QString own = written("own.csv", fmt::format("id,price,{}\nA,20,{}\nB,15,{}\n", heading, first, second));
        QVERIFY(needsImport(own, ImportKind::Offers));
        VERIFY_HAS(refusalOf([&] { readOffersFile(own); }), heading);
        const Source recovered = readOffersFiles({own}, {}, {}, {.asksNothing = true}).at(0);
        QCOMPARE(recovered.info.offers, 2U);
        VERIFY_HAS(joined(recovered.info.warnings, ""), heading);
    }

    void aHarmlessColumnCostsNoQuestion()
    {
        for (const auto& [heading, first, second] : {std::tuple("Warranty", "3 years", "1 year"),
                                                     {"Notes", "Fast NVMe", "Low latency"},
                                                     {"Network", "High", "Low"},
                                                     {"Setup fee", "0", "waived"},
                                                     {"Tier", "Gold", "Silver"},
                                                     {"Status", "Available", "Available"},
                                                     {"1-year reserved ($/h)", "12", "9"},
                                                     {"Quoted on", "2025-03-01", "2025-03-01"},
                                                     {"NVLink", "Yes", "No"}}) {
            const Trial trial(twoRows(heading, first, second));
            COMPARE_TEXT(trial.asked(), "");
            COMPARE_TEXT(winnerOf(trial.snapshot()), "B");
            QVERIFY2(
                !needsImport(written("own.csv", fmt::format("id,price,{}\nA,20,{}\nB,15,{}\n", heading, first, second)),
                             ImportKind::Offers),
                heading);
        }
    }

    void aTermIsInTheUnitThatTheUserGives()
    {
        const std::string sheet = twoRows("Term", "1", "12");
        COMPARE_TEXT(valuesOf(*Trial(sheet).answer("Months").market(), "market min_hours"),
                     "on-demand,730; reserved,8760");
        COMPARE_TEXT(valuesOf(*Trial(sheet).answer("Hours").market(), "market min_hours"), "on-demand,1; on-demand,12");
    }

    void aReservedRateIsNoOnDemandPrice()
    {
        const SnapshotPtr snapshot = Trial(twoRows("Term", "On-demand", "36 months")).snapshot();
        COMPARE_TEXT(idsOf(*snapshot->market, ListedPrices(snapshot).offers()), "A");
        const PlanPtr plan = makePlan(snapshot, parsePolicy("require.where = 'market = reserved'"));
        COMPARE_TEXT(plan->market().label(plan->picks.at(0).row), "B (reserved)");
    }

    void aOneOffFeeHasItsColumn()
    {
        for (const char* heading : {"One-time charge", "NRC", "Installation", "Setup fee (USD)"}) {
            const Trial trial(twoRows(heading, "0", "$500"));
            COMPARE_TEXT(trial.asked(), "");
            COMPARE_TEXT(valuesOf(*trial.market(), "price setup_fee"), "20,-; 15,500");
        }
        COMPARE_TEXT(Trial(twoRows("Setup per GPU", "0", "50")).result().sheet.cell(1, "setup_fee"), "400");
        COMPARE_TEXT(Trial(twoRows("Setup,Activation", "0,0", "100,25")).result().sheet.cell(1, "setup_fee"), "125");
        const Sheet euros = Trial("SKU,EUR per hour,Setup\na,2,79 €\n").result().sheet;
        COMPARE_TEXT(fmt::format("{} {}", euros.cell(0, "setup_fee"), euros.cell(0, "currency")), "79 EUR");
        VERIFY_HAS(joined(Trial(twoRows("NRC", "0", "500 €")).result().skipped.warnings(), ""),
                   "the fee is not in USD");
    }

    void aLongPeriodIsTheBillingStep()
    {
        for (const auto& [period, step] :
             {std::pair("day", "24"), {"week", "168"}, {"year", "8760"}, {"month", ""}, {"hour", ""}}) {
            Trial trial(fmt::format("SKU,vCPUs,USD per {}\na,4,48\n", period));
            COMPARE_TEXT(trial.result().sheet.cell(0, "billing_step_hours"), step);
            trial.mapping.billsWholePeriod = true;
            COMPARE_TEXT(trial.result().sheet.cell(0, "billing_step_hours"), step);
            trial.mapping.billsWholePeriod = false;
            COMPARE_TEXT(trial.result().sheet.cell(0, "billing_step_hours"), "");
        }
    }

    /// In each, a row that is cheaper than the winner cannot be had for 72 hours at its price.
    void otherVendorsQuotesHaveTheRightWinner_data()
    {
        textColumns({"sheet", "answers", "winner"});
        textRow(
            "a German host",
            {"Artikel;Grafikkarte;Anzahl GPUs;Preis pro Server/Stunde (EUR);Verfügbarkeit;Laufzeit\n"
             "gx1;H100;8;19,50;sofort;keine\ngx2;H100;8;14,00;ausverkauft;keine\ngx3;H100;8;12,00;sofort;24 Monate\n",
             "", "gx1"});
        textRow("a French one", {"Product;GPU model;GPU count;Prix par server par heure (EUR);Disponibilité\n"
                                 "f1;H100;8;19,50;En stock\nf2;H100;8;14,00;Épuisé\n",
                                 "", "f1"});
        textRow("a cloud's priorities", {"VM size,Accelerator type,Accelerator count,USD per VM hour,Priority\n"
                                         "big,H100,8,30,Regular\nbig-low,H100,8,6,LowPriority\n",
                                         "", "big"});
        textRow("a broker", {"Offer,GPU,GPUs,$/GPU/hr,Start date,Contract length\nb1,H100,8,2.60,2024-01-01,None\n"
                             "b2,H100,8,1.90,2099-06-01,None\nb3,H100,8,1.70,2024-01-01,6 months\n",
                             "", "b1"});
        textRow(
            "sections",
            {"Server,GPU,GPUs,$/server/hour\nOn-demand,,,\ns1,H100,8,24\n\"Reserved, 12 months\",,,\ns2,H100,8,16\n",
             "", "s1"});
        textRow("terms in names",
                {"Plan,GPU,GPUs,$/server/hour\nflex,H100,8,24\nH100 Spot,H100,8,9\nH100 3yr commit,H100,8,13\n", "",
                 "flex"});
        textRow("ticks", {"Node,GPU,GPUs,$/node/hour,Available\nn1,H100,8,24,✓\nn2,H100,8,19,✗\n", "", "n1"});
        textRow("bare metal",
                {"Part no,GPU,GPUs,USD per server hour,Delivery,Deploy as\nm1,H100,8,24,Instant,Dedicated\n"
                 "m2,H100,8,19,3 weeks,Dedicated\nm3,H100,8,11,2 hours,Preemptible\n",
                 "", "m1"});
        textRow("a reseller's remarks",
                {"SKU,GPU,GPUs,$/server/hour,Comments\nr1,H100,8,24,Liquid cooled\n"
                 "r2,H100,8,18,Requires a 1 year commitment\nr3,H100,8,17,On backorder since May\n",
                 "Availability or terms", "r1"});
        textRow("a scraper's log", {"Day,SKU,GPU,GPUs,$/server/hour\n2025-05-01,x,H100,8,12\n2025-05-01,y,H100,8,22\n"
                                    "2025-05-02,x,H100,8,25\n2025-05-02,y,H100,8,22\n",
                                    "", "y"});
        textRow("add-ons below",
                {"SKU,GPU,GPUs,$/server/hour\nq1,H100,8,24\n\nItem,For,Qty,Price\nsupport,H100,8,3\n", "", "q1"});
        textRow(
            "a place to come",
            {"SKU,GPU,GPUs,$/server/hour,Location\np1,H100,8,24,Oslo\np2,H100,8,18,Paris (coming soon)\n", "", "p1"});
        textRow("a status in codes",
                {"SKU,GPU,GPUs,$/server/hour,Status\nc1,H100,8,24,Available\nc2,H100,8,18,ALLOC-7\n",
                 "Availability or terms", "c1"});
    }

    void otherVendorsQuotesHaveTheRightWinner()
    {
        QFETCH(std::string, sheet);
        QFETCH(std::string, answers);
        QFETCH(std::string, winner);
        Trial trial(sheet);
        COMPARE_TEXT(trial.answer(answers).asked(), "");
        COMPARE_TEXT(winnerOf(trial.snapshot()), winner);
    }

    void aSavedMappingIsNoAnswerForWhatItNeverAsked()
    {
        const QString path = written("quote.csv", twoRows("Availability", "In stock", "Sold out"));
        const auto read = [&](int version, std::string_view line, bool asksNothing = false) {
            const Mapping mapping = parseMapping(fmt::format(
                "version = {}\nprice = {{currency = 'USD', for = 'machine', per = 'hour'}}\n"
                "[columns]\nSKU = 'id'\nGPU = 'gpu'\nGPUs = 'gpus'\n'Price per server per hour (USD)' = 'price'\n{}",
                version, line));
            return winnerOf(
                makeSnapshot(readOffersFiles({path}, {}, {}, {.mappings = {mapping}, .asksNothing = asksNothing})));
        };
        VERIFY_HAS(refusalOf([&] { read(1, "Availability = 'ignore'"); }),
                   R"(give "Availability" a field (conditions), or "ignore" with version = 2)");
        for (const char* line : {"", "Availability = 'auto'"})
            VERIFY_HAS(refusalOf([&] { read(2, line); }), "\"Availability\"");
        COMPARE_TEXT(read(2, "Availability = 'ignore'"), "B");
        COMPARE_TEXT(read(1, "Availability = 'conditions'"), "A");
        COMPARE_TEXT(read(1, "Availability = 'ignore'", true), "A");
    }

    void aMappingOfVersion2Opens()
    {
        const std::string text = contentOf(projectFile("tests/fixtures/mapping-version-2.toml"));
        COMPARE_TEXT(mappingText(parseMapping(text)), text);
        const QString path =
            written("q.csv", "SKU,Price,Availability,Term,NRC,Valid until,Notes\na,2,Sold out,12,50,2020-01-01,x\n");
        const Source source = readOffersFiles({path}, {}, {}, {.mappings = {parseMapping(text)}}).at(0);
        COMPARE_TEXT(valuesOf(*source.market, "provider stock market min_hours setup_fee"),
                     "nordhost,0,reserved,8760,50");
    }

    void theCommandLineAsksUnlessThePolicyNamesTheColumn()
    {
        written("terms.csv", "id,price,term\na,2,1\nb,1,12\n");
        const Finished asked = runCli(qs("plan --offers terms.csv"));
        QCOMPARE(asked.code, 2);
        VERIFY_HAS(asked.errors, "Is \"term\" in hours or months?");
        const Finished named =
            runCli(qs("plan --offers terms.csv --set require.where=term<2 --save terms.muster --format json"));
        QCOMPARE(parsedJson(named.output)[u"picks"][0][u"id"].toString(), qs("a"));
        QCOMPARE(runCli(qs("plan --plan terms.muster")).code, 0);
    }

    void aMergedCellHoldsForAllItsRows()
    {
        const std::string headings = "SKU,Term,GPUs,$/server/hour";
        const std::string xlsx =
            xlsxWith(xlsxRow(headings) + xlsxRow("a,12 months,8,1") + xlsxRow("b,,8,2") + xlsxRow("c,,8,3") +
                     R"(</sheetData><mergeCells><mergeCell ref="B2:B3"/></mergeCells><sheetData>)");
        const std::string ods = odsWith(replaced(odsRows(headings + "\na,12 months,8,1\nb,,8,2\nc,,8,3"),
                                                 "<table-cell><p>12", R"(<table-cell number-rows-spanned="2"><p>12)"));
        for (const std::string& workbook : {xlsx, ods})
            COMPARE_TEXT(valuesOf(*Trial(workbook).market(), "market min_hours"),
                         "reserved,8760; reserved,8760; on-demand,-");
    }

    void aClockIsADuration()
    {
        const std::string xlsx =
            xlsxWith(xlsxRow("name,vcpus,hours") +
                     R"(<row><c t="str"><v>a</v></c><c><v>2</v></c><c s="4"><v>1.5</v></c></row>)");
        const std::string ods = odsWith(
            odsRows("name,vcpus,hours") +
            R"(<table-row><table-cell><p>a</p></table-cell><table-cell value="2"/><table-cell time-value="P1DT12H"/></table-row>)");
        for (const std::string& workbook : {xlsx, ods})
            COMPARE_TEXT(jobsIn(written("jobs.xlsx", workbook)), "a 2 0 0 36");
    }

    void aSecondTableIsNotReadUnderTheFirstOnesHeadings()
    {
        const Source own = offersFrom("id,gpus,price\na,8,20\n\nItem,Qty,Monthly price\ndisk,8,3\n");
        COMPARE_TEXT(valuesOf(*own.market, "id"), "a");
        VERIFY_HAS(joined(own.info.warnings, ""), "row 4 was not read");
        COMPARE_TEXT(valuesOf(*Trial("SKU,GPUs,$/server/h\na,8,20\n\nSKU,GPUs,$/server/h\nb,8,3\n").market(), "id"),
                     "a; b");

        Trial jobs("Job,Cores\na,8\nJob,RAM\nb,64\n", ImportKind::Workload);
        VERIFY_HAS(jobs.asked(), "Row 3 starts another table");
        COMPARE_TEXT(jobs.answer("Leave it out").result().sheet.csv(), "name,vcpus\na,8\n");
    }

    void aSecondSheetWithTheSameHeadingsIsAsked()
    {
        const std::string workbook =
            twoSheets("SKU,GPUs,$/server/h\na,8,20", "Reserved 1 year", odsRows("SKU,$/server/h,GPUs\nb,15,4"));
        VERIFY_HAS(Trial(workbook).asked(), "\"Reserved 1 year\" has the same headings");
        COMPARE_TEXT(valuesOf(*Trial(workbook).answer("Only").market(), "id"), "a");
        const Mapping both = parseMapping(mappingText(Trial(workbook).answer("Both").mapping));
        const Source source = readOffersFiles({written("two.ods", workbook)}, {}, {}, {.mappings = {both}}).at(0);
        COMPARE_TEXT(valuesOf(*source.market, "id gpus price market min_hours"),
                     "a,8,20,on-demand,-; b,4,15,reserved,8760");
        QCOMPARE(source.info.skipped, 0U);
        VERIFY_HAS(refusalOf([] { offersFrom(twoSheets("id,price\na,2", "More", odsRows("id,price\nb,1"))); }),
                   "\"More\" has the same headings");
    }

    void oneSheetsWidthDoesNotRefuseAnother()
    {
        const Source source =
            offersFrom(twoSheets("id,price\na,2", "Calendar",
                                 R"(<table-row><table-cell number-columns-repeated="600" value="1"/></table-row>)"));
        QCOMPARE(source.info.offers, 1U);
        VERIFY_HAS(joined(source.info.warnings, ""), "\"Calendar\" has more than the limit");
    }

    void aDollarIsTheOneThatTheSheetNames()
    {
        for (const char* sheet : {"Prices in CAD\nSKU,vCPUs,Hourly price\na,4,$2\n",
                                  "SKU,vCPUs,$/h\na,4,2\nAll in Canadian dollars\n", "Prices in CAD\nid,price\na,$2\n"})
            COMPARE_TEXT(valuesOf(*Trial(sheet).market(), "price"), "1.5");
        for (const char* sheet :
             {"CAD workstations\nSKU,vCPUs,$/h\na,4,2\n", "Prices in CAD\nSKU,vCPUs,USD per hour\na,4,$2\n"})
            COMPARE_TEXT(valuesOf(*Trial(sheet).market(), "price"), "2");
        COMPARE_TEXT(valuesOf(*offersFrom("Prices in CAD\nid,price\na,$2\n").market, "currency"), "CAD");
        VERIFY_HAS(refusalOf([] { offersFrom("Prices in EUR\nid,price\na,2\n"); }), "the currency in its title");

        const std::string xlsx =
            xlsxWith(xlsxRow("SKU,Hourly price") + R"(<row><c t="str"><v>a</v></c><c s="6"><v>2</v></c></row>)");
        const std::string ods = odsWith(
            odsRows("SKU,Hourly price") +
            R"(<table-row><table-cell><p>a</p></table-cell><table-cell value="2" currency="CAD"><p>$2.00</p></table-cell></table-row>)");
        for (const std::string& workbook : {xlsx, ods})
            COMPARE_TEXT(valuesOf(*Trial(workbook).market(), "price"), "1.5");
    }

    void plainHeadingsOfJobsNeedNoMapping_data()
    {
        textColumns({"sheet", "jobs"});
        textRow("cpus and mem_mb", {"name,cpus,mem_mb,hours\na,6,49152,10\n", "a 6 48 0 10"});
        textRow("other words", {"Job,Cores,Memory,num_gpu,Minutes\na,2,8 GB,1,90\n", "a 2 8 1 1.5"});
        textRow("notes", {"name,vcpus,owner,priority,num_hosts,status\na,2,kim,3,1,done\n", "a 2 0 0 0"});
    }

    void plainHeadingsOfJobsNeedNoMapping()
    {
        QFETCH(std::string, sheet);
        QFETCH(std::string, jobs);
        COMPARE_TEXT(jobsIn(written("jobs.csv", sheet)), jobs);
    }

    void jobsWithAnUnreadNeedAreNeverPlanned()
    {
        for (const auto& [heading, cell] : {std::pair("slots", "16"),
                                            {"footprint", "12 GB"},
                                            {"took", "1:30:00"},
                                            {"runtime", "90"},
                                            {"gpu type", "A100"},
                                            {"num_hosts", "4"},
                                            {"State", "CANCELLED"}}) {
            const QString path = written("jobs.csv", fmt::format("name,watts,{}\na,100,{}\n", heading, cell));
            VERIFY_HAS(refusalOf([&] { jobsIn(path); }), heading);
            QVERIFY(needsImport(path, ImportKind::Workload));
        }
        VERIFY_HAS(refusalOf([] { jobsIn(written("jobs.csv", "name,weight\na,16\n")); }), "weight");
    }

    void aJobsGpuModelSaysWhereItRuns()
    {
        const QString path =
            written("models.csv", "name,gpu,gpus,hours\ntune,A100-80GB,4,20\nscore,any,1,1\nplot,L4 or T4,1,1\n");
        const Workload jobs = parseWorkload(readTable(path, ImportKind::Workload, {}).text);
        QVERIFY(jobs.at(0).gpus == 4 && jobs.at(1).where.empty());
        COMPARE_TEXT(jobs.at(2).where, "gpu in [L4, T4]");
        const Source offers = offersFrom(
            "id,kind,price,gpu,gpus,vram_gb\nsmall,catalog,1,A100 SXM,4,40\nlarge,catalog,9,A100 SXM,4,80\n");
        COMPARE_TEXT(picksOf(*makePlan(makeSnapshot({offers}, nullptr, {jobs.front()}), plainPolicy("", true))),
                     "large");
    }

    void aJobOfNoHoursTakesNoTime()
    {
        const Workload jobs = parseWorkload("name,vcpus,hours\nworked,1,0.25\nfailed,1,0\n");
        const SnapshotPtr snapshot =
            makeSnapshot({offersFrom("id,kind,price,vcpus\nduo,catalog,2,2\n")}, nullptr, jobs);
        QCOMPARE(makePlan(snapshot, plainPolicy("work.jobs = true", true))->totals.cost, 0.5);
        COMPARE_TEXT(workloadSheet(jobs).cell(1, "hours"), "0");
    }

    void machinesThatAreDownTakeNoWork()
    {
        for (const char* headings : {"id,vcpus,status", "id,vcpus,Condition", "Hostname,Cores,State"}) {
            const std::string sheet = fmt::format("{}\na,8,up\nb,8,in repair\nc,8,DOWN\nd,8,draining\n", headings);
            const Trial trial(sheet, ImportKind::Inventory);
            COMPARE_TEXT(trial.asked(), "");
            COMPARE_TEXT(valuesOf(*trial.market(), "stock"), "1; 0; 0; 0");
            // Once saved, the list opens with no second import.
            QVERIFY(!needsImport(written("saved.csv", inventorySheet(*trial.market()).csv()), ImportKind::Inventory));
        }
        written("lab.csv", "id,vcpus,status\na,8,in repair\nb,4,up\nc,4,up\n");
        const Finished done = runCli(qs("plan --inventory lab.csv --set fleet.need=16 --set fleet.unit=vcpus"));
        QCOMPARE(done.code, 1);
        VERIFY_HAS(Trial("Hostname,Cores,ECC\na,8,on\nb,8,off\n", ImportKind::Inventory).asked(), "ECC");
    }

    void aStoppedInstanceDoesNotRunUnderAnyHeading()
    {
        for (const auto& [heading, running, stopped] : {std::tuple("Instance state", "Running", "Stopped"),
                                                        {"status", "RUNNING", "TERMINATED"},
                                                        {"powerState", "VM running", "VM deallocated"},
                                                        {"Lage", "running", "shutting-down"}}) {
            const QString path =
                written("running.csv", fmt::format("id,price,{}\na,1,{}\nb,1,{}\n", heading, running, stopped));
            COMPARE_TEXT(valuesOf(*readRunningFile(path).market, "id"), "a");
        }
        QCOMPARE(readRunningFile(written("running.csv", "id,state\na,stopped\n")).market->size(), 0U);
    }

    void aNodeWithTwoGpuModelsLosesNeither()
    {
        for (const char* cards : {"2x A100 + 6x V100", "\"gpu:a100:2,gpu:v100:6\""}) {
            const std::string sheet = fmt::format("Hostname,GPU model,Cores,RAM (GB)\nn1,{},64,512\n", cards);
            const Trial trial(sheet, ImportKind::Inventory);
            COMPARE_TEXT(trial.asked(), "");
            COMPARE_TEXT(valuesOf(*trial.market(), "id gpu gpus vcpus ram_gb"), "n1,A100,2,16,128; n1-2,V100,6,48,384");
        }
        const std::string own =
            readTable(written("lab.csv", "id,gpu,vcpus\nn1,2x A100 + 6x V100,64\n"), ImportKind::Inventory, {}).text;
        COMPARE_TEXT(valuesOf(*readInventory(own).market, "gpu gpus"), "A100,2; V100,6");
        VERIFY_HAS(
            joined(
                Trial("Hostname,GPU model,GPUs\nn1,A100 / V100,4\n", ImportKind::Inventory).result().skipped.warnings(),
                ""),
            "several GPU models");
        VERIFY_HAS(Trial("Hostname,GPU model,GPUs,Second GPU\nn1,A100,4,T4\n", ImportKind::Inventory).asked(),
                   "Second GPU");
    }

    void aProviderFromAFilesNameIsKnownOrAsked()
    {
        const Trial trial("SKU,vCPUs,$/h\nm7g.large,2,0.08\n");
        const auto preview = [&](const char* name, bool joinsOthers) {
            return Preview::of(trial.table, ImportKind::Offers, {.fileName = name, .joinsOthers = joinsOthers});
        };
        COMPARE_TEXT(
            valuesOf(*offersFrom(preview("amazon-prices.csv", true).result.sheet.csv()).market, "provider cpu_arch"),
            "aws,arm64");
        for (const char* name : {"date=2026-08-08.csv", "nordhost.csv"}) {
            COMPARE_TEXT(preview(name, false).mapping.provider, "");
            QVERIFY(preview(name, false).isReady());
        }
        COMPARE_TEXT(preview("nordhost.csv", true).questions.at(0).answers.at(0).mapping.provider, "nordhost");

        for (const char* name : {"one.csv", "two.csv"}) written(name, "SKU,vCPUs,$/h\nbig,2,1\n");
        written("map.toml", mappingText(trial.mapping));
        VERIFY_HAS(runCli(qs("plan --offers one.csv --offers two.csv --map map.toml")).errors,
                   "both offer big, and name no provider");
    }

    void realTiersAreMarketsAndTerms()
    {
        REQUIRE_SHARED_DATA();
        const Trial trial(readBytes(sharedFile("sheets/price-tiers.csv")));
        COMPARE_TEXT(trial.asked(), "");
        const SnapshotPtr snapshot = trial.snapshot();
        const std::string offers = valuesOf(*snapshot->market, "provider gpus price market min_hours");
        for (const char* offer :
             {"azure,1,6.98,on-demand,-", "azure,1,5.8067,reserved,8760", "azure,1,4.306,reserved,26280"})
            VERIFY_HAS(offers, offer);
        // The others are for each GPU, and count none.
        QCOMPARE(snapshot->market->size(), 283U - 116U);
        const PlanPtr plan = makePlan(snapshot, parsePolicy("require.where = 'gpu = \"H100 NVL\"'"));
        QCOMPARE(plan->market().number(field::Price, plan->picks.at(0).row), 6.98);
    }

    void realDaysAreTheNewestAndItsHistory()
    {
        REQUIRE_SHARED_DATA();
        const QString path = sharedFile("sheets/runpod-daily.csv");
        Trial trial(readBytes(path));
        trial.mapping =
            withTarget(trial.table, trial.mapping, trial.table.columnHeaded("community_price").value(), "price");
        COMPARE_TEXT(trial.answer("One GPU's memory|Ignore|Ignore|One|USD for the machine by the hour").asked(), "");
        const std::vector<Source> days =
            readOffersFiles({path}, {}, {}, {.mappings = {parseMapping(mappingText(trial.mapping))}});
        QCOMPARE(days.size(), 11U);
        COMPARE_TEXT(days.back().info.name, "2026-07-28/runpod-daily.csv");
        const MarketPtr market = makeSnapshot(days)->market;
        QCOMPARE(market->size(), 47U);
        const std::string offers = valuesOf(*market, "gpu vram_gb ram_gb price stock");
        for (const char* offer : {"MI300X,192,-,0.5,0", "B200,180,-,5.98,-"}) VERIFY_HAS(offers, offer);
    }

    void realJobsAreReadAsTheyAre()
    {
        REQUIRE_SHARED_DATA();
        const std::string simulated = jobsIn(sharedFile("jobs/hpc-cost-simulator-jobs.csv"));
        QCOMPARE(std::ranges::count(simulated, ';') + 1, 87);
        VERIFY_HAS(simulated, "388 2 2.93457 0 0.00666667");

        for (const auto& [name, count, first] :
             {std::tuple("jobs/itp-cluster02.csv", 5778U, 1265), {"jobs/itp-cluster06.csv", 2396U, 3890}}) {
            const Workload jobs = parseWorkload(readTable(sharedFile(name), ImportKind::Workload, {}).text);
            QCOMPARE(jobs.size(), count);
            QCOMPARE(std::round(jobs.front().hours * 3600), first);
            QVERIFY(std::ranges::all_of(jobs, [](const Job& job) { return job.gpus >= 1; }));
        }
    }

    void aRealBillIsRefusedAsOne()
    {
        REQUIRE_SHARED_DATA();
        const QString path = sharedFile("running/focus-1.0.csv");
        VERIFY_HAS(refusalOf([&] { readRunningFile(path); }), "it is a bill");
        VERIFY_HAS(refusalOf([&] { readOffersFile(path); }), "it is a bill");
        VERIFY_HAS(refusalOf([&] { Trial(readBytes(path), ImportKind::Running); }), "it is a bill");
        QVERIFY(needsImport(path, ImportKind::Running));
    }
};

QTEST_GUILESS_MAIN(MisreadingTest)
#include "misreading_test.moc"
