#include "doctor/verify.h"

#include "files/payload.h"
#include "files/text_payload.h"
#include "store/history_view.h"

namespace lupatch {

std::vector<Verdict> verifyFiles(const Scope& scope, const Catalog& catalog, const Feedback& feedback) {
    std::vector<Problem> problems;
    const std::vector<SourceFile> files = findSourceFiles(scope, problems);
    warnOfUnfinishedShip(scope, feedback);
    std::vector<Verdict> verdicts(files.size());
    forEachIndex(files.size(), "Verifying", feedback, [&](size_t i) {
        Verdict& verdict = verdicts[i];
        verdict.file = files[i].name;
        try {
            const InputFile input(files[i].path);
            const auto file = ScriptFile::open(files[i], input, catalog);
            if (files[i].kind == FileKind::Container)
                verdict.faults = lu::findLayoutFaults(input, lu::readContainer(input));
            if (const FileText* text = file->text())
                std::ranges::move(faultsOf(*text), std::back_inserter(verdict.faults));
            verdict.scripts = file->payloads().size();
            for (const Payload& payload : file->payloads()) {
                try {
                    analysePayload(payload, catalog);
                } catch (const Error& error) {
                    verdict.faults.push_back(fmt::format("script {}: {}", payload.name, error.what()));
                }
            }
        } catch (const Error& error) {
            verdict.faults.emplace_back(error.what());
        }
    });
    for (const Problem& problem : problems) verdicts.push_back({problem.file, 0, {problem.cause}});
    return verdicts;
}

}  // namespace lupatch
