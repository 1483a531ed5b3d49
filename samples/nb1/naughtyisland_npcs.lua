-- Who lives on the island. The second argument is the hash of the name.
CHUBBY = NPCDef("Chubby", 4282412934, JOCK, 0, FACTION_NORMAL_BEAR_HASH, 50, false, {1.0, 0.52, 0}, 135, 1500, 1.5,
    {0.4, 0.7, 1.0})
COPCURLY = NPCDef("Curly", 4088789795, JOCK, 0, FACTION_COP_BEAR_HASH, 50, false, {0.2, 0.3, 1.0}, 135, 1500, 1.5,
    {0.4, 0.7, 1.0})
COPCURLY.maxHP = 360
