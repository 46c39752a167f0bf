#include "engine/base/text.h"
#include "engine/market/dictionary.h"
#include "support/fixtures.h"

#include <map>
#include <random>

using namespace muster;
using namespace muster::test;

class TextTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void amountsShareTheDecimalsOfTheirTotal()
    {
        COMPARE_TEXT(dollars(0.0417), "$0.0417");
        COMPARE_TEXT(dollarsBeside(0.0417, 1200), "$0.04");
        COMPARE_TEXT(dollarsBeside(0.004, 1200), "<$0.01");
        COMPARE_TEXT(dollarsBeside(0, 1200), "$0.00");
        COMPARE_TEXT(signedDollars(-1234.5), "-$1,234.50");
        COMPARE_TEXT(signedDollars(0.004, 0.05), "+$0.0040");
    }

    void aDictionaryTellsAllTextsApart()
    {
        std::mt19937 random(1);
        Dictionary dictionary;
        std::map<std::string, Code> codes{{"", 0}};
        for (unsigned round = 0; round < seeds(20'000); ++round) {
            std::string text(random() % 11, ' ');
            for (char& byte : text) byte = std::array{'\0', 'a', '\xFF'}[random() % 3];
            QCOMPARE(dictionary.find(text), codes.contains(text) ? codes.at(text) : 0);
            QCOMPARE(dictionary.intern(text), codes.try_emplace(text, static_cast<Code>(codes.size())).first->second);
            QVERIFY(dictionary.text(codes.at(text)) == text);
        }
    }
};

QTEST_GUILESS_MAIN(TextTest)
#include "text_test.moc"
