// Strikes every file operation of a ship, an undo and a recovery, in each way that a disk or a machine can fail.
#include "app/revert.h"
#include "app/ship.h"
#include "change/assign.h"
#include "support/faulty_disk.h"
#include "support/sandbox.h"

namespace lupatch::test {
namespace {

using Fault = FaultyDisk::Fault;

class Transaction : public Sandbox, public testing::WithParamInterface<Fault> {
protected:
    Transaction() {
        setVariable("LUPATCH_THREADS", "1");
        for (const std::string name : {"a.lu", "lu/b.lu", "lu/c.lu"}) {
            old[name] = containerWith({{"s", award("SCORE_A", "5") + "x = '" + name + "'"}});
        }
        startOver();
        shipThrough(Disk::real());
        modded = snapshot(game);
    }

    void startOver() {
        game = root / std::to_string(++games);
        putFiles(game, old);
    }

    void shipThrough(Disk& disk) {
        Writer writer(Scope::of(game), {}, disk);
        const auto workspace = std::make_shared<const Workspace>(writer.view(), catalog, Feedback());
        Edits edits;
        assign(workspace->game(), {Assignment::parse("s.a=6")}, {}, edits);
        Plan plan = planShip(workspace, edits.layer(), "set");
        deliver(plan, {}, {}, &writer);
    }

    /// True where the work claims to have succeeded.
    template <class Work>
    static bool attempt(FaultyDisk& disk, Work&& work) {
        try {
            return errorOf(work).empty();
        } catch (const Stopped&) {
            disk.cutPower();
            return false;
        }
    }

    /// Recovers, checks that the game is whole and that its history agrees, and says whether it is the modded one.
    bool recoversWhole() {
        Files files = containers();
        const bool wasMixed = files != old && files != modded;
        std::string said;
        Writer writer(Scope::of(game), {.warn = [&](const std::string& text) { said += text; }}, quickDisk);
        files = containers();
        EXPECT_TRUE(files == old || files == modded) << "half changed";
        if (wasMixed) {
            EXPECT_THAT(said, HasSubstr("an interrupted ship"));
        }
        if (GetParam() <= Fault::Kill) {
            EXPECT_EQ(snapshot(game).size(), old.size()) << "litter";
        }
        EXPECT_EQ(writer.view()->ships().size(), files == modded ? 1U : 0U);
        Plan restoring = planRestore(writer.view());
        deliver(restoring, {}, {}, &writer);
        EXPECT_TRUE(containers() == old);
        return files == modded;
    }

    Files containers() const {
        Files files = snapshot(game);
        std::erase_if(files, [](const auto& entry) { return !entry.first.ends_with(".lu"); });
        return files;
    }

    /// Runs `round` with the fault at each operation in turn, until the work gets through untouched.
    template <class Round>
    void atEveryOperation(int atLeast, Round&& round) {
        for (int operation = 0; !HasFailure(); ++operation) {
            SCOPED_TRACE(operation);
            startOver();
            FaultyDisk disk(GetParam(), operation);
            round(disk);
            if (disk.struck()) continue;
            EXPECT_GE(operation, atLeast);
            break;
        }
    }

    Catalog catalog = Catalog::builtIn();
    FaultyDisk quickDisk{Fault::FailOnce, INT32_MAX};
    Files old;
    Files modded;
    int games = 0;
};

}  // namespace

TEST_P(Transaction, AShipHappensWhollyOrNotAtAll) {
    atEveryOperation(30, [&](FaultyDisk& disk) {
        const bool succeeded = attempt(disk, [&] { shipThrough(disk); });
        if (GetParam() == Fault::FailOnce) {
            EXPECT_TRUE(containers() == (succeeded ? modded : old)) << "not whole even before recovery";
        }
        EXPECT_TRUE(recoversWhole() || !succeeded) << "a ship that was reported got lost";
    });
}

TEST_P(Transaction, AnUndoHappensWhollyOrNotAtAll) {
    atEveryOperation(30, [&](FaultyDisk& disk) {
        shipThrough(quickDisk);
        const bool succeeded = attempt(disk, [&] {
            Writer writer(Scope::of(game), {}, disk);
            Plan plan = planUndo(writer.view());
            deliver(plan, {}, {}, &writer);
        });
        EXPECT_FALSE(recoversWhole() && succeeded);
    });
}

TEST_P(Transaction, ARecoveryCanItselfBeInterrupted) {
    const auto stopShipAt = [&](int operation) {
        FaultyDisk disk(Fault::Kill, operation);
        attempt(disk, [&] { shipThrough(disk); });
    };
    int halfway = 0;
    for (; containers() == modded || containers() == old; ++halfway) {
        ASSERT_LT(halfway, 200);
        startOver();
        stopShipAt(halfway);
    }
    for (const bool canFinish : {true, false}) {
        atEveryOperation(8, [&](FaultyDisk& disk) {
            stopShipAt(halfway - 1);
            EXPECT_THAT(run("list").err, HasSubstr("interrupted"));
            for (const auto& entry : snapshot(game)) {
                if (!canFinish && entry.first.ends_with(".new"))
                    writeScratchFile(below(game, entry.first), asBytes("damaged"));
            }
            attempt(disk, [&] { Writer(Scope::of(game), {}, disk); });
            EXPECT_EQ(recoversWhole(), canFinish);
        });
    }
}

INSTANTIATE_TEST_SUITE_P(
    Faults, Transaction,
    testing::Values(Fault::FailOnce, Fault::FailFromThenOn, Fault::Kill, Fault::PowerCutInGame,
                    Fault::PowerCutInHistory),
    [](const auto& fault) {
        return (std::array{"FailOnce", "FailFromThenOn", "Kill", "PowerCutInGame", "PowerCutInHistory"}[fault.index]);
    });

}  // namespace lupatch::test
