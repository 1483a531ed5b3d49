#include "lua/source_edit.h"

#include <algorithm>
#include <cmath>

#include "base/error.h"
#include "base/text.h"
#include "lua/string_literal.h"

namespace lupatch::lua {
namespace {

constexpr size_t kAbsent = std::string_view::npos;

std::string zeroPadded(std::string digits, size_t width) {
    return digits.insert(0, width - std::min(width, digits.size()), '0');
}

/// `digits` has as few decimals as its value needs, and gets at least the model's.
std::string withPlacesOf(std::string_view model, std::string digits) {
    const size_t point = model.find('.');
    if (point == kAbsent) return digits;
    if (digits.find('.') == kAbsent) digits += '.';
    digits.resize(std::max(digits.size(), digits.find('.') + model.size() - point), '0');
    return point == 0 && digits.starts_with("0.") ? digits.substr(1) : digits;
}

std::string withExponentOf(std::string_view model, size_t letter, double amount) {
    std::string shortest;
    for (int places = 0; shortest.empty() || Number::parse(shortest).value().asDouble() != amount; ++places)
        shortest = fmt::format("{:.{}e}", amount, places);
    const size_t split = shortest.find('e');
    const int power = std::stoi(shortest.substr(split + 1));
    const std::string_view written = model.substr(letter + 1);
    const size_t width = written.size() - (isAllDigits(written) ? 0 : 1);
    return withPlacesOf(model.substr(0, letter), shortest.substr(0, split)) + model[letter] +
           (power < 0                  ? "-"
            : written.starts_with('+') ? "+"
                                       : "") +
           zeroPadded(std::to_string(std::abs(power)), written[written.size() - width] == '0' ? width : 0);
}

std::string spellMagnitude(std::string_view model, Number number) {
    const bool hexadecimal = model.size() > 2 && lowerCase(model[1]) == 'x';
    std::string plain = number.text().substr(number.isNegative() ? 1 : 0);
    if (number.kind() == Kind::Integer) {
        if (!hexadecimal) return zeroPadded(plain, isAllDigits(model) && model[0] == '0' ? model.size() : 0);
        const std::string digits =
            fmt::format("{:0{}x}", number.isNegative() ? 0 - number.bits() : number.bits(), model.size() - 2);
        return std::string(model.substr(0, 2)) +
               (model.find_first_of("abcdef") == kAbsent ? upperCase(digits) : digits);
    }
    const double amount = std::abs(number.asDouble());
    if (hexadecimal || !std::isfinite(amount)) return plain;
    if (const size_t letter = model.find_first_of("eE"); letter != kAbsent)
        return withExponentOf(model, letter, amount);
    return model.find('.') == kAbsent || plain.find('e') != kAbsent ? plain : withPlacesOf(model, plainFigure(amount));
}

class SourceEditor {
public:
    SourceEditor(std::string_view source, bool keepSize)
        : source_(source), keepSize_(keepSize), code_(codeTokens(source)) {}

    void replace(const SourceLiteral& literal, Number number) {
        const size_t start = literal.hasMinus() ? literal.minusAt : literal.digitsAt;
        std::string spelling = spellMagnitude(source_.substr(literal.digitsAt, literal.end - literal.digitsAt), number);
        const std::string_view gap = source_.substr(start, literal.digitsAt - start).substr(literal.hasMinus() ? 1 : 0);
        if (literal.hasMinus()) {
            // Where the minus goes, another one before it must not take its place.
            const bool bare = number.isNegative() || !followsMinus(start);
            spelling = (number.isNegative() ? "-" : "") + std::string(gap) + (bare ? spelling : "(" + spelling + ")");
        } else if (number.isNegative()) {
            spelling = literal.isBaseOfPower ? "(-" + spelling + ")" : "-" + spelling;
        }
        splice(start, literal.end, spelling);
    }

    void replace(const Token& token, const Datum& word) {
        splice(token.at, token.at + token.text.size(),
               word.type() == DatumType::String ? spellString(token.text, word.text()) : word.text());
    }

    std::string finish() {
        out_ += source_.substr(done_);
        return keepSize_ ? fitSource(std::move(out_), source_.size(), grown_) : std::move(out_);
    }

private:
    std::string spellString(std::string_view model, std::string_view value) const {
        std::string token = oneLineString(value, model.starts_with('\'') ? '\'' : '"');
        // In a file that is UTF-8, other bytes would spoil the encoding.
        if (isUtf8(value) || sourceForm(asBytes(source_), keepSize_).encoding == Encoding::Windows1252) return token;
        std::string escaped;
        for (const char c : token) {
            const auto byte = static_cast<unsigned char>(c);
            escaped += byte < 0x80 ? std::string(1, c) : fmt::format("\\{}", byte);
        }
        return escaped;
    }

    void splice(size_t start, size_t end, std::string_view spelling) {
        out_ += source_.substr(done_, start - done_);
        const size_t sizeBefore = out_.size();
        const auto previous = tokenAt(start);
        if (previous != code_.begin() && (previous - 1)->at + (previous - 1)->text.size() == start &&
            !canTouch((previous - 1)->text, spelling))
            out_ += ' ';
        out_ += spelling;
        done_ = end;

        const size_t oldSize = end - start;
        if (out_.size() - sizeBefore > oldSize) grown_.insert(grown_.end(), {sizeBefore, out_.size() - 1});
        if (keepSize_) out_.resize(std::max(out_.size(), sizeBefore + oldSize), ' ');
    }

    std::vector<Token>::const_iterator tokenAt(size_t at) const {
        return std::ranges::lower_bound(code_, at, {}, &Token::at);
    }
    bool followsMinus(size_t at) const {
        return tokenAt(at) != code_.begin() && (tokenAt(at) - 1)->text == "-" && isUnary(tokenAt(at) - 1);
    }
    bool isUnary(std::vector<Token>::const_iterator minus) const {
        return minus == code_.begin() || !endsAnOperand(*(minus - 1));
    }

    std::string_view source_;
    bool keepSize_;
    std::vector<Token> code_;
    std::string out_;
    size_t done_ = 0;
    std::vector<size_t> grown_;
};

/// The spaces and tabs that the text means the same without, and has the same lines without.
std::vector<size_t> spareBlanks(std::string_view text) {
    const std::vector<Token> tokens = tokenize(text);
    std::vector<size_t> spare;
    for (size_t i = 0; i < tokens.size(); ++i) {
        const Token& token = tokens[i];
        if (token.type != Token::Type::Space) continue;
        const bool onlyBlanks = token.text.find_first_not_of(" \t") == kAbsent;
        const bool separates =
            onlyBlanks && i > 0 && i + 1 < tokens.size() && !canTouch(tokens[i - 1].text, tokens[i + 1].text);
        for (size_t at = token.at + (separates ? 1 : 0); at < token.at + token.text.size(); ++at) {
            if (text[at] != ' ' && text[at] != '\t') continue;
            // CR and LF that come to touch would be one line end.
            const size_t next =
                at > 0 && (text[at - 1] == '\r' || text[at - 1] == '\n') ? text.find_first_not_of(" \t", at) : kAbsent;
            if (next == kAbsent || text[next] != (text[at - 1] == '\r' ? '\n' : '\r')) spare.push_back(at);
        }
    }
    return spare;
}

/// For each byte, whether only blanks lie between it and the end of its line.
std::vector<bool> findLineEnds(std::string_view text) {
    std::vector<bool> endsLine(text.size() + 1, true);
    for (size_t at = text.size(); at-- > 0;)
        endsLine[at] =
            text[at] == '\r' || text[at] == '\n' || ((text[at] == ' ' || text[at] == '\t') && endsLine[at + 1]);
    return endsLine;
}

/// The text less up to `wanted` bytes of empty lines, or one more for a CRLF. Each run of them keeps its first.
std::string withFewerEmptyLines(std::string_view text, size_t wanted) {
    std::string out;
    size_t dropped = 0;
    for (const Token& token : tokenize(text)) {
        std::string_view kept = token.text;
        if (token.type == Token::Type::Space) {
            const std::string_view end = kept.starts_with("\r\n") ? "\r\n" : kept.substr(0, 1);
            const std::string twoEmptyLines = fmt::format("{0}{0}{0}", end);
            while (dropped < wanted && (end[0] == '\r' || end[0] == '\n') && kept.starts_with(twoEmptyLines)) {
                kept.remove_prefix(end.size());
                dropped += end.size();
            }
        }
        out += kept;
    }
    return out;
}

}  // namespace

std::string spellLike(std::string_view model, Number number) {
    return (number.isNegative() ? "-" : "") + spellMagnitude(model.substr(model.starts_with('-') ? 1 : 0), number);
}

TextForm sourceForm(ByteView source, bool fixedSize) {
    const bool isAscii = std::ranges::all_of(source, [](uint8_t byte) { return byte < 0x80; });
    return isAscii && fixedSize ? TextForm{Encoding::Windows1252} : detectTextForm(source);
}

std::string editSource(std::string_view source, const NumberEdits& numbers, bool keepSize, const WordEdits& words) {
    const std::vector<SourceLiteral> literals = findLiterals(source);
    const std::vector<Token> tokens = words.empty() ? std::vector<Token>() : findWords(source);
    SourceEditor editor(source, keepSize);
    auto word = words.begin();
    const auto replaceWordsBefore = [&](size_t offset) {
        for (; word != words.end() && tokens.at(word->first).at < offset; ++word)
            editor.replace(tokens[word->first], word->second);
    };
    for (const auto& [literal, number] : numbers) {
        replaceWordsBefore(literals.at(literal).digitsAt);
        editor.replace(literals[literal], number);
    }
    replaceWordsBefore(source.size());
    return editor.finish();
}

bool canTouch(std::string_view left, std::string_view right) {
    const std::string joined = " " + std::string(left) + std::string(right.substr(0, 3));
    return tokenize(joined)[1].text.size() == left.size();
}

size_t spareSpacesIn(std::string_view text) {
    return spareBlanks(text).size();
}

size_t spacesAtLineEndsIn(std::string_view text) {
    const std::vector<bool> endsLine = findLineEnds(text);
    return std::ranges::count_if(spareBlanks(text), [&](size_t at) { return static_cast<bool>(endsLine[at]); });
}

std::string fitSource(std::string text, size_t size, const std::vector<size_t>& anchors, bool lineEndsFirst) {
    if (text.size() <= size) return text.append(size - text.size(), ' ');
    const size_t excess = text.size() - size;
    std::vector<size_t> spare = spareBlanks(text);
    std::ranges::stable_sort(spare, {}, [&](size_t at) {
        const auto after = std::ranges::lower_bound(anchors, at);
        return std::min(after == anchors.end() ? SIZE_MAX : *after - at,
                        after == anchors.begin() ? SIZE_MAX : at - *(after - 1));
    });
    if (lineEndsFirst) {
        const std::vector<bool> endsLine = findLineEnds(text);
        std::stable_partition(spare.begin(), spare.end(), [&](size_t at) { return static_cast<bool>(endsLine[at]); });
    }
    std::vector<bool> dropped(text.size());
    for (size_t i = 0; i < std::min(excess, spare.size()); ++i) dropped[spare[i]] = true;
    std::string fitted;
    for (size_t at = 0; at < text.size(); ++at) {
        if (!dropped[at]) fitted += text[at];
    }
    // Empty lines go last, since that changes the numbers of the lines after them.
    if (fitted.size() > size) fitted = withFewerEmptyLines(fitted, fitted.size() - size);
    if (fitted.size() > size) {
        fail(
            "a script in an LUH container must keep its {} bytes. The change needs {} more, and there is room for {}: "
            "{} "
            "missing. Use a shorter spelling, or shorten something else in it",
            size, excess, text.size() - fitted.size(), counted(fitted.size() - size, "byte is", "bytes are"));
    }
    return fitted.append(size - fitted.size(), ' ');
}

}  // namespace lupatch::lua
