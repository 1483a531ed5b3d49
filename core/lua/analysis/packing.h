// Writes the results of the analysis as compact bytes, and reads them back. Only the build that wrote such bytes reads
// them, so the form has no version.
#pragma once

#include <bit>

#include "lua/tables/records.h"

namespace lupatch {

template <class Codec, class... Fields>
void transfer(Codec& codec, Fields&... fields) {
    (codec.field(fields), ...);
}

/// Lists the fields of each structure once, for reading and for writing.
template <class Codec, class T>
void transferParts(Codec& codec, T& it) {
    using Plain = std::remove_const_t<T>;
    if constexpr (std::is_same_v<Plain, Use>) {
        transfer(codec, it.name, it.label, it.group, it.role, it.range, it.literal, it.type, it.value, it.text,
                 it.isHash, it.isMarker, it.hashName, it.function, it.call, it.condition, it.line);
    } else if constexpr (std::is_same_v<Plain, RowKey>) {
        transfer(codec, it.type, it.source, it.text, it.hash, it.literal);
    } else if constexpr (std::is_same_v<Plain, RecordField>) {
        transfer(codec, it.path, it.literal, it.expression, it.isConditional);
    } else if constexpr (std::is_same_v<Plain, Record>) {
        transfer(codec, it.shape, it.group, it.function, it.variable, it.keys, it.related, it.fields, it.target,
                 it.isMethod, it.isNested);
    } else if constexpr (std::is_same_v<Plain, Mention>) {
        transfer(codec, it.name, it.type, it.owner, it.role, it.arguments, it.isEarly);
    } else if constexpr (std::is_same_v<Plain, Signature>) {
        transfer(codec, it.function, it.parameters);
    } else {
        static_assert(std::is_same_v<Plain, ScriptRecords>);
        transfer(codec, it.records, it.signatures, it.heldHashes, it.wordUses);
    }
}

struct Packer {
    void number(uint64_t value) {
        for (; value >= 0x80; value >>= 7) bytes.push_back(static_cast<uint8_t>(value | 0x80));
        bytes.push_back(static_cast<uint8_t>(value));
    }

    void block(ByteView content) {
        number(content.size());
        append(bytes, content);
    }

    template <class T>
    void field(const std::vector<T>& items) {
        number(items.size());
        for (const T& item : items) field(item);
    }

    template <class T>
    void field(const T& value) {
        if constexpr (std::is_same_v<T, std::string>) {
            block(asBytes(value));
        } else if constexpr (std::is_same_v<T, Number>) {
            field(value.kind());
            number(value.bits());
        } else if constexpr (std::is_same_v<T, std::optional<Range>>) {
            field(value.has_value());
            if (value) appendU64le(bytes, std::bit_cast<uint64_t>(value->low));
            if (value) appendU64le(bytes, std::bit_cast<uint64_t>(value->high));
        } else if constexpr (std::is_class_v<T>) {
            transferParts(*this, value);
        } else {
            number(static_cast<uint64_t>(value));
        }
    }

    Bytes bytes;
};

struct Unpacker {
    uint64_t number() {
        uint64_t value = 0;
        for (int shift = 0; shift < 64; shift += 7) {
            const uint8_t byte = reader.u8();
            value |= uint64_t{byte & 0x7FU} << shift;
            if (byte < 0x80) break;
        }
        return value;
    }

    size_t count() { return static_cast<size_t>(std::min<uint64_t>(number(), reader.remaining())); }
    ByteView block() { return reader.take(number()); }

    template <class T>
    void field(std::vector<T>& items) {
        items.resize(count());
        for (T& item : items) field(item);
    }

    template <class T>
    void field(T& value) {
        if constexpr (std::is_same_v<T, std::string>) {
            value = asText(block());
        } else if constexpr (std::is_same_v<T, Number>) {
            const auto kind = static_cast<Kind>(number());
            value = Number::fromBits(kind, number());
        } else if constexpr (std::is_same_v<T, std::optional<Range>>) {
            if (number() != 0)
                value = Range{std::bit_cast<double>(reader.u64le()), std::bit_cast<double>(reader.u64le())};
        } else if constexpr (std::is_class_v<T>) {
            transferParts(*this, value);
        } else {
            value = static_cast<T>(number());
        }
    }

    Reader reader;
};

}  // namespace lupatch
