#include "driver.h"
#include "engine/base/text.h"
#include "engine/demand/demand.h"
#include "engine/policy/policy.h"
#include "engine/sizing/model_use.h"
#include "shell/main_window.h"
#include "support/fixtures.h"
#include "support/loopback_server.h"

#include <QAbstractItemView>
#include <QAction>
#include <QApplication>
#include <QChartView>
#include <QClipboard>
#include <QComboBox>
#include <QCompleter>
#include <QCoreApplication>
#include <QDragEnterEvent>
#include <QDropEvent>
#include <QGuiApplication>
#include <QLineEdit>
#include <QMimeData>

using namespace muster;
using namespace muster::test;

namespace {

constexpr std::string_view threeCards = "id,kind,price,gpu,gpus,vram_gb\n"
                                        "h100,catalog,2,H100 SXM,1,80\n"
                                        "a100,catalog,3,A100 SXM,1,80\n"
                                        "l4,catalog,0.9,L4,1,24\n";

constexpr std::string_view smallConfig = R"({"model_type": "llama", "architectures": ["LlamaForCausalLM"],
    "hidden_size": 2048, "intermediate_size": 8192, "num_hidden_layers": 16, "num_attention_heads": 32,
    "num_key_value_heads": 8, "vocab_size": 32000, "max_position_embeddings": 8192, "torch_dtype": "bfloat16"})";

Startup service(const std::string& more = "model.name = 'qwen3-32b'")
{
    return Driver::opening(threeCards, "work.per_second = 2\n" + more);
}

const ModelUse& modelOf(Driver& driver) { return driver.workspace().policy().speeds.model; }

void enter(Driver& driver, std::string_view field, std::string_view text)
{
    driver.type(field, text);
    QTest::keyClick(&driver.find(field), Qt::Key_Return);
    driver.settle();
}

QAbstractItemView& listOf(Driver& driver) { return *driver.find("model.name").findChild<QCompleter*>()->popup(); }

void drop(Driver& driver, const QString& path)
{
    QMimeData files;
    files.setUrls({QUrl::fromLocalFile(path)});
    QDragEnterEvent arrival({500, 500}, Qt::CopyAction, &files, Qt::LeftButton, {});
    QDropEvent dropped({500, 500}, Qt::CopyAction, &files, Qt::LeftButton, {});
    QApplication::sendEvent(&driver.window(), &arrival);
    QApplication::sendEvent(&driver.window(), &dropped);
    QCoreApplication::processEvents();
    driver.settle();
}

/// Those of the fields that are on show.
std::string shownOf(Driver& driver, std::string_view fields)
{
    std::vector<std::string> shown;
    for (const std::string_view field : split(fields, " "))
        if (driver.find(field).isVisible()) shown.emplace_back(field);
    return joined(shown, " ");
}

} // namespace

class ModelFormTest : public QObject {
    Q_OBJECT

    const LoopbackServer m_emptyHub{[](const Asked&) { return Answer{404}; }};

private Q_SLOTS:
    /// No test here may reach the real hub.
    void init() { qputenv("HF_ENDPOINT", m_emptyHub.address().c_str()); }

    void aModelShowsOnlyItsFewFields()
    {
        constexpr std::string_view fields = "model.task model.weights model.input_tokens model.output_tokens "
                                            "model.token_ms model.cache model.cards work.name work.table add-rate";
        Driver driver(service());
        COMPARE_TEXT(shownOf(driver, fields), "model.weights model.input_tokens model.output_tokens model.token_ms");
        driver.click("kind/2");
        VERIFY_HAS(shownOf(driver, fields), "model.task model.weights");
        driver.choose("model.task", "Fine-tune with LoRA");
        COMPARE_TEXT(shownOf(driver, fields), "model.task");
        enter(driver, "model.name", "my own speeds");
        COMPARE_TEXT(shownOf(driver, fields), "work.name add-rate");
        QVERIFY(driver.workspace().policy().speeds == Speeds());
    }

    void typingNarrowsTheListAndChangesNothingUntilAChoice()
    {
        Driver driver(service());
        driver.type("model.name", "120b oss");
        QAbstractItemView& list = listOf(driver);
        QVERIFY(list.isVisible() && list.model()->rowCount() == 1 && driver.workspace().history().count() == 0);
        QTest::keyClick(&list, Qt::Key_Down);
        QTest::keyClick(&list, Qt::Key_Return);
        driver.settle();
        COMPARE_TEXT(driver.plan().policy().speeds.model.name, "gpt-oss-120b");
        QVERIFY(!list.isVisible());
        driver.click("undo-button");
        COMPARE_TEXT(driver.text("model.name"), "Qwen3 32B");
    }

    void anUnknownNameSaysWhatToDo()
    {
        Driver driver(service());
        enter(driver, "model.name", "acme/<b>nothing");
        VERIFY_HAS(driver.text("model-row"), "Type hf:OWNER/NAME");
        enter(driver, "model.name", "acme/nothing");
        VERIFY_HAS(driver.text("model-row"), "Type hf:acme/nothing");
        QTest::keyClick(&driver.find("model.name"), Qt::Key_Escape);
        COMPARE_TEXT(driver.text("model.name") + modelOf(driver).name, "Qwen3 32Bqwen3-32b");
    }

    void aDroppedConfigBecomesTheModel()
    {
        Driver driver(Driver::opening(threeCards));
        drop(driver, written("config.json", smallConfig));
        QVERIFY(driver.plan().policy().kind() == JobKind::Service && driver.plan().hasFleet());
        QCOMPARE(modelOf(driver).shape().layers, 16.0);
        QCOMPARE(driver.plan().snapshot().offerCount, 3U);

        const Policy before = driver.workspace().policy();
        drop(driver, written("config.json", R"({"model_type": "llama", "architectures": ["LlamaForCausalLM"]})"));
        VERIFY_HAS(driver.takeError(), "config.json");
        QVERIFY(driver.workspace().policy() == before);
    }

    void aModelIsDownloadedOnlyOnEnter_andAGatedOneTakesAToken()
    {
        const LoopbackServer hub([](const Asked& asked) {
            const bool hasToken =
                asked.headers.contains("authorization") && asked.headers.at("authorization") == "Bearer mine";
            return hasToken ? Answer{200, std::string(smallConfig)} : Answer{401};
        });
        qputenv("HF_ENDPOINT", hub.address().c_str());
        Driver driver(service());
        driver.type("model.name", "hf:acme/small");
        QVERIFY(hub.requests().empty());
        QTest::keyClick(&driver.find("model.name"), Qt::Key_Return);
        QTRY_VERIFY(contains(driver.text("model-row"), "accept its licence"));
        COMPARE_TEXT(modelOf(driver).name, "qwen3-32b");

        driver.trigger("choose-sources");
        driver.type("sources/huggingface-key", "mine");
        driver.click("sources/huggingface-test");
        QTRY_VERIFY(contains(driver.text("sources/huggingface-key-state"), "It works"));
        driver.click("sources/close");
        enter(driver, "model.name", "hf:acme/small");
        QTRY_VERIFY(modelOf(driver).figures);
        COMPARE_TEXT(hub.requests().back().target, "/acme/small/resolve/main/config.json");
        COMPARE_TEXT(driver.text("model.name"), "acme/small");
    }

    void aSlowDownloadBlocksNothingAndGivesWayToAnotherChoice()
    {
        const LoopbackServer hub([](const Asked&) { return Answer{.body = "{}", .manner = Answer::Manner::Stall}; });
        qputenv("HF_ENDPOINT", hub.address().c_str());
        Driver driver(service());
        enter(driver, "model.name", "hf:acme/slow");
        QTRY_VERIFY(!hub.requests().empty());
        VERIFY_HAS(driver.text("model-row"), "Downloading");
        enter(driver, "model.name", "llama-3.1-8b");
        COMPARE_TEXT(driver.plan().policy().speeds.model.name, "llama-3.1-8b");
        QVERIFY(!contains(driver.text("model-row"), "Downloading"));
    }

    void theChartRanksTheCardsAndSaysWhyNot()
    {
        Driver driver(service());
        const std::string words = driver.text("cards");
        const std::vector<std::string_view> rows = split(words, "\n");
        QCOMPARE(rows.size(), 3U);
        QVERIFY2(rows[0].starts_with("H100 SXM 80 GB: $") && rows[1].starts_with("L4 24 GB: needs") &&
                     rows[2].starts_with("A100 SXM 80 GB: 40 ms between tokens"),
                 words.c_str());
        QTest::mouseClick(driver.find<QChartView>("cards").viewport(), Qt::LeftButton, {}, {40, 30});
        QCOMPARE(driver.window().view().current(), rowOf(driver.plan().market(), "h100"));
        driver.settle();
        VERIFY_HAS(driver.text("why/replica-memory"), "Weights 7");
        VERIFY_HAS(driver.text("why/replica-facts"), "Replicas a machine: 1, each on 1 card");
    }

    void theAnswerHasTheBandAndTheApi()
    {
        Driver driver(service());
        driver.click("section-job-more");
        driver.type("model.api_input_price", "1");
        driver.type("model.api_output_price", "2");
        const std::string facts = driver.text("fleet-facts");
        for (const char* label : {"At the likeliest speed", "At the fastest", "A million tokens"})
            VERIFY_HAS(facts, label);
        // 7,200 requests of 1,024 and 256 tokens.
        VERIFY_HAS(facts, "At the token API: $11.06");
    }

    void aMeasuredSpeedTakesTheEstimatesPlace()
    {
        Driver driver(service("model = {name = 'qwen3-32b', cards = 1, input_tokens = 777}"));
        driver.window().view().setCurrent(rowOf(driver.plan().market(), "h100"));
        driver.settle();
        driver.click("why/copy-measure-command");
        VERIFY_HAS(QGuiApplication::clipboard()->text().toStdString(), "--random-input-len 777");
        enter(driver, "why/measured-speed", "fast");
        VERIFY_HAS(driver.text("why/replica"), "No speed was added");
        for (const char* result : {"9", "0,5"}) enter(driver, "why/measured-speed", result);
        const std::vector<Rate> rates{{"gpu = \"H100 SXM\" and vram_gb = 80", 0.5, true}};
        COMPARE_TEXT(driver.plan().policy().speeds.rates.at(0).where, rates[0].where);
        QVERIFY(driver.plan().policy().speeds.rates == rates && driver.find("rate-0").isVisible());
        QCOMPARE(driver.plan().table.number(field::Throughput, rowOf(driver.plan().market(), "h100")), 1800.0);
    }

    void aSpeedIsMeasuredOnAllOfAReplicasCards()
    {
        Driver driver(Driver::opening("id,kind,price,gpu,gpus,vram_gb\nbox,catalog,16,H100 SXM,8,80\n",
                                      "work.per_second = 20\nmodel = {name = 'qwen3-32b', cards = 2}"));
        driver.window().view().setCurrent(0);
        driver.settle();
        enter(driver, "why/measured-speed", "3");
        QCOMPARE(driver.plan().table.number(field::Throughput, 0), 4 * 3 * 3600.0);
    }

    void anExamplesSpeedsDoNotOutlastItsWork()
    {
        Driver driver(Driver::opening(threeCards,
                                      "work = {name = 'audio hours', amount = 9, deadline_hours = 9, rate = "
                                      "[{per_hour = 75, example = true}, {where = 'gpu = L4', per_hour = 4}]}"));
        driver.type("work.name", "tokens");
        QVERIFY(driver.workspace().policy().speeds.rates == std::vector<Rate>(1, {"gpu = L4", 4}));
    }

    void aPolicyWithATableStillShowsIt()
    {
        Driver driver(service("work.table = 'serve-llama-3.1-8b/1024x256'"));
        QVERIFY(driver.plan().hasFleet() && driver.find("work.table").isVisible());
        COMPARE_TEXT(driver.find<QComboBox>("work.table").currentText().toStdString(), "Llama 3.1 8B, 1024/256");
        enter(driver, "model.name", "Qwen3 32B");
        QVERIFY(!driver.plan().policy().speeds.hasTable() && !driver.find("work.table").isVisible());
    }
};

QTEST_MAIN(ModelFormTest)
#include "model_form_test.moc"
