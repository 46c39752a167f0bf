#pragma once

#include "formats/launch/launch.h"

#include <QWidget>

class QComboBox;
class QPlainTextEdit;
class QTextBrowser;

namespace muster {

/// What an export will write: its files as text, one at a time, or a page as it is laid out.
class ExportPreview : public QWidget {
public:
    ExportPreview();

    void showNothing(const QString& why);
    void showFiles(std::vector<ExportedFile> files);
    void showPage(const std::string& html);
    /// Only after `showFiles`.
    const ExportedFile& shownFile() const;

private:
    void showFile();

    std::vector<ExportedFile> m_files;
    QComboBox* m_names;
    QPlainTextEdit* m_text;
    QTextBrowser* m_page;
};

} // namespace muster
