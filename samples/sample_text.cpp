#include "sample_text.h"

#include <array>

#include "base/hash.h"
#include "lu/build.h"

namespace lupatch::samples {
namespace {

constexpr std::array<std::string_view, 3> kSampleLanguages = {"en_us", "fr_fr", "de_de"};

struct SampleString {
    /// The scripts know the string by the hash of this name.
    std::string_view name;
    std::array<std::string_view, kSampleLanguages.size()> words;
};

using SampleStrings = std::vector<SampleString>;

/// Naughty Bear has a record for each string, and the sequel a table in an LUH container.
void addLanguageFiles(std::string_view container, const SampleStrings& all, lu::Format format, Files& files) {
    for (size_t language = 0; language < kSampleLanguages.size(); ++language) {
        lu::Strings strings;
        for (const SampleString& string : all) strings[nameHash(string.name)] = string.words[language];
        const std::vector<lu::NewRecord> records =
            format == lu::Format::Luh ? std::vector{lu::newStringTable(container, strings)} : lu::newStrings(strings);
        files[fmt::format("lu/{}.{}.lu", container, kSampleLanguages[language])] =
            lu::buildContainer(records, {.format = format});
    }
}

}  // namespace

Files naughtyBearText() {
    const SampleString firstLevel = {"level_names_level_ep1_story", {"The Picnic", "Le pique-nique", "Das Picknick"}};
    const SampleStrings global = {
        {"PartyHat", {"Hat: Party Hat", "Chapeau : Cotillon", "Hut: Partyhut"}},
        {"Helmet", {"Hat: Helmet", "Chapeau : Casque", "Hut: Helm"}},
        {"Crown", {"Hat: Crown", "Chapeau : Couronne", "Hut: Krone"}},
        {"score_insane_normal", {"A bear went mad!", "Un ours est devenu fou !", "Ein Bär dreht durch!"}},
        {"score_insane_cop", {"A cop went mad!", "Un policier est devenu fou !", "Ein Polizist dreht durch!"}},
        {"score_time_left", {"%d seconds to spare", "%d secondes d'avance", "%d Sekunden übrig"}},
        {"npc_names_chubby", {"Chubby", "Dodu", "Moppel"}},
        {"npc_names_curly", {"Curly", "Frisé", "Locke"}},
        {"costume_names_cop", {"Cop costume", "Costume de policier", "Polizeikostüm"}},
        {"costume_names_ninja", {"Ninja costume", "Costume de ninja", "Ninjakostüm"}},
        firstLevel,
        {"level_names_level_ep2_story", {"The Harbour", "Le port", "Der Hafen"}},
        {"level_names_level_ep1_cha1", {"Picnic in a Hurry", "Pique-nique express", "Picknick in Eile"}},
    };
    const SampleStrings level = {
        firstLevel,
        {"ep1_story_objectives_obj1", {"Spoil the <b>cake</b>", "Gâche le <b>gâteau</b>", "Verdirb den <b>Kuchen</b>"}},
    };
    Files files;
    addLanguageFiles("global", global, lu::Format::X36, files);
    addLanguageFiles("ep1story", level, lu::Format::X36, files);
    return files;
}

Files panicInParadiseText() {
    const SampleStrings global = {
        {"Machete", {"Machete", "Machette", "Machete"}},
        {"Rake", {"Garden Rake", "Râteau", "Harke"}},
        {"Raincoat", {"Raincoat", "Imperméable", "Regenmantel"}},
        {"Armour", {"Suit of Armour", "Armure", "Rüstung"}},
    };
    Files files;
    addLanguageFiles("global", global, lu::Format::Luh, files);
    return files;
}

}  // namespace lupatch::samples
