#include "app/left_out_code.h"

#include "app/ship.h"

namespace lupatch {

std::vector<LeftOutCode> shippedLeftOutCode(const Workspace& workspace, const ScriptKey& script) {
    const Ledger& ledger = workspace.ledger();
    const auto shipped = ledger.scripts.find(script);
    if (shipped == ledger.scripts.end() || shipped->second.leftOut.empty()) return {};
    std::vector<LeftOutCode> leftOut;
    forEachOriginal(workspace, {script}, [&](const ScriptKey& key, const Payload& original) {
        leftOut = workspace.computer().applyCode(original, claimsOn(ledger.stack, key).code).leftOut;
    });
    return leftOut;
}

}  // namespace lupatch
