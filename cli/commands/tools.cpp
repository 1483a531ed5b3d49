// lzx encode and lzx decode
#include "base/text.h"
#include "commands/common.h"
#include "platform/whole_file.h"

namespace lupatch::cli {
namespace {

constexpr Parameter kWindow{"--window", "The window: a power of two from 32768 to 2097152", "BYTES", Count::One};
constexpr Parameter kIn{"IN", "The file to read", {}, Count::One};
constexpr Parameter kOut{"OUT", "The file to write", {}, Count::One};

uint32_t byteCount(const Call& call, std::string_view option) {
    const auto number = Number::parse(call.text(option));
    if (!number || number->kind() != Kind::Integer || number->bits() > limits::kImageBytes) {
        throw WrongCall(fmt::format("{} is a whole number of bytes, at most {}", option, limits::kImageBytes));
    }
    return static_cast<uint32_t>(number->bits());
}

uint32_t windowOf(const Call& call) {
    const uint32_t window = byteCount(call, "--window");
    if (!std::has_single_bit(window) || window < lzx::kSmallestWindow || window > lzx::kLargestWindow) {
        throw WrongCall("--window is a power of two from 32768 to 2097152");
    }
    return window;
}

template <class Convert>
int convertFile(Call& call, Convert&& convert) {
    if (lowerCase(call.text("OUT")).ends_with(".lu") && pathExists(call.path("OUT")))
        fail("{}: this would overwrite a container. Name another file", call.text("OUT"));
    const Bytes in = readFile(call.path("IN"), limits::kImageBytes);
    const Bytes out = within(call.text("IN"), [&] { return convert(in); });
    writeFile(call.path("OUT"), out);
    call.has("--json") ? call.console.json({{"in", in.size()}, {"out", out.size()}})
                       : call.console.line("{} bytes -> {} bytes", in.size(), out.size());
    return kSuccess;
}

int runDecode(Call& call) {
    const uint32_t window = windowOf(call);
    const uint32_t size = byteCount(call, "--size");
    return convertFile(call, [&](ByteView stream) { return lzx::decode(stream, window, size); });
}

int runEncode(Call& call) {
    const uint32_t window = windowOf(call);
    const lzx::Level level = lzxLevel(call);
    return convertFile(call, [&](ByteView plain) { return lzx::encode(plain, window, level); });
}

}  // namespace

Commands toolCommands() {
    return {
        hashCommand(),
        {"lzx encode",
         "Compress a file as one stream",
         {kIn, kOut, kWindow, {"--level", "fast or best; without it, one verbatim block a frame", "LEVEL"}, kJson},
         {"--window 65536 --level best sample-game/plays/first-steps.play packed.bin"},
         runEncode},
        {"lzx decode",
         "Decompress one stream",
         {kIn, kOut, kWindow, {"--size", "The size of the plain bytes", "BYTES", Count::One}, kJson},
         {"--window 65536 --size 147 packed.bin plain.bin"},
         runDecode},
    };
}

}  // namespace lupatch::cli
