-- The cops are tougher in this challenge.
COPCURLY.maxHP = 360
COPCURLY.startingWeaponName = "uzi01"
COPMARBLE.maxHP = 400
COPMARBLE.closeRangeDamageModifier = 125
