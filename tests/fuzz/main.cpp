// LUPATCH_FUZZ names the target, whose seeds go to corpus/TARGET. Without it, the targets are listed.
#include "fuzz/targets.h"
#include "platform/whole_file.h"

namespace {
const lupatch::test::FuzzTarget* chosenTarget = nullptr;
}

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerInitialize(int* /*argc*/, char*** /*argv*/) {
    using namespace lupatch;
    const auto name = environmentVariable("LUPATCH_FUZZ");
    for (const test::FuzzTarget& target : test::fuzzTargets()) {
        if (!name) fmt::print("{}\n", target.name);
        if (name == target.name) chosenTarget = &target;
    }
    if (!chosenTarget) std::exit(name ? 2 : 0);
    int count = 0;
    for (const Bytes& seed : chosenTarget->seeds()) {
        writeScratchFile(fmt::format("corpus/{}/seed-{}", chosenTarget->name, ++count), seed);
    }
    return 0;
}

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
    try {
        chosenTarget->run({data, size});
    } catch (const lupatch::Error&) {
        // A clear refusal is a right answer.
    }
    return 0;
}
