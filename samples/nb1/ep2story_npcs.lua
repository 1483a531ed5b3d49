-- Chubby has learned from the first episode.
CHUBBY.maxFearLevel = 2000
CHUBBY.startingWeaponName = "katana"
