#include "formats/io/zip_member.h"

#include "engine/base/error.h"

#include <zip.h>

#include <array>
#include <memory>

namespace muster {

std::string zipMember(std::string_view archive, const std::string& name, std::size_t mostBytes)
{
    zip_source_t* bytes = zip_source_buffer_create(archive.data(), archive.size(), 0, nullptr);
    const std::unique_ptr<zip_t, void (*)(zip_t*)> zip(zip_open_from_source(bytes, ZIP_RDONLY, nullptr), zip_discard);
    if (!zip) {
        zip_source_free(bytes);
        refuse("it is not a whole zip archive");
    }
    const std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> file(zip_fopen(zip.get(), name.c_str(), 0), zip_fclose);
    if (!file) refuse("its archive has no readable {}", name);

    // The size that the archive states may be false, so what it gives is counted.
    std::string content;
    std::array<char, 1 << 16> block{};
    while (const zip_int64_t count = zip_fread(file.get(), block.data(), block.size())) {
        if (count < 0) refuse("its archive is damaged: {}", zip_file_strerror(file.get()));
        content.append(block.data(), static_cast<std::size_t>(count));
        if (content.size() > mostBytes) refuse("unpacked, it is larger than the limit of {} MiB", mostBytes >> 20);
    }
    return content;
}

} // namespace muster
