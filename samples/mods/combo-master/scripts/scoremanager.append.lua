-- A constant like this one is an option, and its comment is its help.
TOP_MULTIPLIER = 300 -- What the tenth step multiplies points by.

engine.HazingScoreMgr_AddCombo(TOP_MULTIPLIER, 3400.0, 150.0)
