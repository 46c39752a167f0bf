#include "widgets/file_prompts.h"

#include "formats/io/files.h"
#include "state/preferences.h"
#include "widgets/parts.h"

#include <QFileDialog>

namespace muster {
namespace {

QStringList ask(QWidget* parent, const QString& title, const QString& filter, QFileDialog::FileMode mode,
                const QString& suggestion = {})
{
    QFileDialog dialog(parent, title, remembered(Preference::Folder).toString(),
                       filter.isEmpty() ? filter : filter + QObject::tr(";;All files (*)"));
    dialog.setFileMode(mode);
    if (!suggestion.isEmpty()) {
        dialog.setAcceptMode(QFileDialog::AcceptSave);
        dialog.setDefaultSuffix(QFileInfo(suggestion).suffix());
        dialog.selectFile(suggestion);
    }
    if (dialog.exec() != QDialog::Accepted) return {};
    remember(Preference::Folder, QFileInfo(dialog.selectedFiles().value(0)).absolutePath());
    return dialog.selectedFiles();
}

} // namespace

QStringList askForFiles(QWidget* parent, const QString& title, const QString& filter)
{
    return ask(parent, title, filter, QFileDialog::ExistingFiles);
}

QString askForFile(QWidget* parent, const QString& title, const QString& filter)
{
    return ask(parent, title, filter, QFileDialog::ExistingFile).value(0);
}

QString askForFolder(QWidget* parent, const QString& title)
{
    return ask(parent, title, {}, QFileDialog::Directory).value(0);
}

QString askWhereToSave(QWidget* parent, const QString& title, const QString& suggestion)
{
    return ask(parent, title, {}, QFileDialog::AnyFile, suggestion).value(0);
}

void saySaved(QWidget* parent, const QString& path) { showNews(parent, QObject::tr("Saved %1").arg(path)); }

bool saveOrSay(QWidget* parent, const QString& path, std::string_view bytes)
{
    if (path.isEmpty()) return false;
    try {
        writeFile(path, bytes);
        saySaved(parent, path);
        return true;
    } catch (const InputError& error) {
        showError(parent, qs(error.what()));
        return false;
    }
}

} // namespace muster
