#pragma once

#include "engine/base/error.h"
#include "engine/base/limits.h"
#include "formats/io/qt_text.h"

namespace muster {

/// The file's text as UTF-8. It may be UTF-8, or UTF-16 with a byte-order mark.
std::string readText(const QString& path, std::size_t mostBytes = limits::fileBytes);

/// Runs `parse` on the file's text, and puts the file's name before any refusal.
template <typename Parser>
auto parseFile(const QString& path, Parser parse, std::size_t mostBytes = limits::fileBytes)
{
    try {
        return parse(readText(path, mostBytes));
    } catch (const InputError& error) {
        refuse("{}: {}", path.toStdString(), error.what());
    }
}

/// Replaces the file whole, or refuses and leaves it as it was.
void writeFile(const QString& path, std::string_view bytes);

} // namespace muster
