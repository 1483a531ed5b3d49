// Writes zips in the forms that other tools give them. It shares no code with the product or with libzip.
#pragma once

#include <string>
#include <vector>

#include "base/bytes.h"

namespace lupatch::test {

struct ZipEntry {
    enum class Descriptor : uint8_t { None, Marked, Unmarked };

    std::string name;
    std::string content;
    bool deflated = false;
    Descriptor descriptor = Descriptor::None;
    bool zip64 = false;
    /// The data of an extra field that no reader knows.
    std::string extra;
    std::string comment;
};

struct ZipForm {
    std::string program;
    bool offsetsCountProgram = false;
    bool zip64 = false;
    bool reversedDirectory = false;
    std::string comment;
    /// What follows the zip, as a program's signature does.
    std::string trailer;
};

Bytes writeZip(const std::vector<ZipEntry>& entries, const ZipForm& form = {});

}  // namespace lupatch::test
