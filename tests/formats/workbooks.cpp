#include "workbooks.h"

#include "support/fixtures.h"

#include <QFile>

#include <zip.h>

namespace muster::test {

std::string archiveOf(const std::vector<std::pair<std::string, std::string>>& files)
{
    QFile archive(scratch("made.zip"));
    zip_t* zip = zip_open(qPrintable(archive.fileName()), ZIP_CREATE | ZIP_TRUNCATE, nullptr);
    for (const auto& [name, bytes] : files) {
        const zip_int64_t index =
            zip_file_add(zip, name.c_str(), zip_source_buffer(zip, bytes.data(), bytes.size(), 0), 0);
        zip_set_file_compression(zip, static_cast<zip_uint64_t>(index), ZIP_CM_DEFLATE, 1);
    }
    zip_close(zip);
    return archive.open(QIODevice::ReadOnly) ? archive.readAll().toStdString() : std::string();
}

std::string xlsxWith(const std::string& rows, const std::string& strings)
{
    return archiveOf(
        {{"xl/workbook.xml", R"(<workbook xmlns:r="r"><sheets><sheet name="Old" state="hidden" sheetId="1" r:id="h"/>)"
                             R"(<sheet name="Prices" sheetId="7" r:id="a"/></sheets></workbook>)"},
         {"xl/_rels/workbook.xml.rels", R"(<Relationships><Relationship Id="a" Type="/worksheet" Target="/xl/a.xml"/>)"
                                        R"(<Relationship Id="h" Type="/worksheet" Target="h.xml"/>)"
                                        R"(<Relationship Type="/sharedStrings" Target="t.xml"/>)"
                                        R"(<Relationship Type="/styles" Target="s.xml"/></Relationships>)"},
         {"xl/s.xml",
          R"(<styleSheet><numFmt numFmtId="164" formatCode="_-* #,##0.00\ [$€-407]_-;[Red]\-0"/>)"
          R"(<numFmt numFmtId="165" formatCode="General &quot;TB&quot;"/>)"
          R"(<cellStyleXfs><xf numFmtId="14"/></cellStyleXfs><cellXfs><xf numFmtId="0"/><xf numFmtId="164"/>)"
          R"(<xf numFmtId="165"/><xf numFmtId="14"/><xf numFmtId="46"/><xf numFmtId="9"/></cellXfs>)"
          "</styleSheet>"},
         {"xl/t.xml", "<sst>" + strings + "</sst>"},
         {"xl/h.xml", "<worksheet><row><c><v>1</v></c></row></worksheet>"},
         {"xl/a.xml", "<worksheet><sheetData>" + rows + "</sheetData></worksheet>"}});
}

std::string odsWith(const std::string& rows)
{
    return archiveOf({{"content.xml", R"(<document><table name="Prices">)" + rows + "</table></document>"}});
}

} // namespace muster::test
