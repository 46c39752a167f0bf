#include "engine/base/text.h"
#include "present/words/typed_time.h"
#include "support/fixtures.h"

#include <QDateTime>
#include <QFile>

using namespace muster;
using namespace muster::test;

namespace {

std::string readAt(const char* now, const std::string& typed)
{
    std::optional<double> hours;
    const std::string refusal =
        refusalOf([&] { hours = typedHours(typed, QDateTime::fromString(qs(now), Qt::ISODate).toSecsSinceEpoch()); });
    return hours ? exactNumber(*hours) : refusal;
}

} // namespace

class TypedTimeTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void aTimeIsReadAsPeopleSayIt_data()
    {
        textColumns({"typed", "hours"});
        for (const auto& [typed, hours] :
             std::vector<std::pair<std::string, std::string>>{{"36", "36"},
                                                              {"3 weeks", "504"},
                                                              {"in two days", "48"},
                                                              {"1 year", "8760"},
                                                              {"a week", "168"},
                                                              {"in 2 days", "48"},
                                                              {"2d 6h", "54"},
                                                              {"Friday", "44.75"},
                                                              {"by fri 5 pm", "52.75"},
                                                              {"Wednesday", "164.75"},
                                                              {"Wed 18:00", "5.75"},
                                                              {"tomorrow", "20.75"},
                                                              {"tomorrow noon", "23.75"},
                                                              {"midnight", "11.75"},
                                                              {"6pm", "5.75"},
                                                              {"12am", "11.75"},
                                                              {"Jan 15 18:00", "221.75"},
                                                              {"15th of January, 6:30pm", "222.25"},
                                                              {"Fri Jan 15", "212.75"},
                                                              {"2027-01-15 18:00", "221.75"},
                                                              {"Jan 5", "8732.75"},
                                                              {"Jan 5 2027", "that time has passed"},
                                                              {"today 9am", "that time has passed"},
                                                              {"Feb 30", ""},
                                                              {"18:00", ""},
                                                              {"Jan", ""},
                                                              {"Friday Monday", ""},
                                                              {"Friday 25:00", ""},
                                                              {"Friday 13", ""},
                                                              {"13pm", ""},
                                                              {"5 moons", ""},
                                                              {"by", ""},
                                                              {"2027-13-01", ""}})
            textRow(typed, {typed, hours});
    }

    void aTimeIsReadAsPeopleSayIt()
    {
        QFETCH(std::string, typed);
        QFETCH(std::string, hours);
        qputenv("TZ", "UTC");
        // A Wednesday.
        COMPARE_TEXT(readAt("2027-01-06T12:10:00Z", typed), hours);
    }

    void aMomentIsOnTheUsersClock()
    {
        if (!QFile::exists(qs("/usr/share/zoneinfo/Europe/Berlin"))) QSKIP("The time zone database is absent.");
        qputenv("TZ", "Europe/Berlin");
        // Noon on the Saturday before the clocks go forward.
        COMPARE_TEXT(readAt("2027-03-27T11:00:00Z", "Sunday noon"), "23");
    }
};

QTEST_GUILESS_MAIN(TypedTimeTest)
#include "typed_time_test.moc"
