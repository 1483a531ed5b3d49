-- Who lives on the island. The second argument is the hash of the name's text.
CHUBBY = NPCDef("Chubby", 0xf676deae, JOCK, 0, FACTION_NORMAL_BEAR_HASH, 50, false, {1.0, 0.52, 0},
    135, 1500, 1.5, {0.4, 0.7, 1.0}, NORMAL_SOUNDSUFFIX, "")
COPCURLY = NPCDef("Curly", 0x7348f82f, JOCK, 0, FACTION_COP_BEAR_HASH, 50, false, {0.2, 0.3, 1.0},
    135, 1500, 1.5, {0.4, 0.7, 1.0}, COP_SOUNDSUFFIX, "revolver", {{"cophat01", "joint_Head"}})
DAISY = NPCDef("Daisy", 0xc33aa6f8, CHEERLEADER, 0, FACTION_NORMAL_BEAR_HASH, 20, false, {0.9, 0.8, 0.3},
    90, 900, 1.5, {0.4, 0.7, 1.0}, NORMAL_SOUNDSUFFIX, "")
PROFESSOR = NPCDef("Professor", 0x7d37cad2, SMART, 0, FACTION_NORMAL_BEAR_HASH, 40, false, {0.6, 0.6, 0.6},
    100, 1200, 1.5, {0.4, 0.7, 1.0}, NORMAL_SOUNDSUFFIX, "")
COPMARBLE = NPCDef("Marble", 0xd63994d7, THREAT, 2, FACTION_COP_BEAR_HASH, 70, false, {0.1, 0.2, 0.7},
    200, 1800, 1.5, {0.4, 0.7, 1.0}, COP_SOUNDSUFFIX, "revolver")
NINJASHADE = NPCDef("Shade", 0x73632b81, THREAT, 3, FACTION_NINJA_BEAR_HASH, 60, false, {0.1, 0.1, 0.1},
    240, 2200, 1.5, {0.4, 0.7, 1.0}, NINJA_SOUNDSUFFIX, "katana")
ARMYBUCKLE = NPCDef("Buckle", 0x557b1c35, THREAT, 4, FACTION_ARMY_BEAR_HASH, 90, true, {0.3, 0.5, 0.2},
    600, 3000, 1.5, {0.4, 0.7, 1.0}, ARMY_SOUNDSUFFIX, "uzi01")
