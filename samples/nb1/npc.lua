-- A bear keeps its arguments in fields, which a level's script can change.
function NPCDef:__init(name, text, class, threat, faction, leadership, boss, color, health, fear, speed, thresholds,
        voice, weapon, accessories)
    self.name, self.xtxtUID, self.className, self.threatLevel = name, text, class, threat
    self.factionName, self.leadershipValue, self.isaboss, self.color = faction, leadership, boss, color
    self.maxHP, self.maxFearLevel, self.shootingSpeed, self.fearThresholds = health, fear, speed, thresholds
    self.soundSuffix, self.startingWeaponName, self.startingAccessoriesList = voice, weapon, accessories
end

-- What frightens a bear, and by how much.
function NPC:InitFears()
    self:AddFear(FEAR_ATTACKED, FEARTYPE_AGGRESSION, 60.0, 30.0, 20.0, 10.0, 5.0, false)
    self:AddFear(FEAR_WITNESS_KILL, FEARTYPE_TORMENT, 120.0, 90.0, 60.0, 30.0, 15.0, true)
    self:AddFear(FEAR_BOO, FEARTYPE_TORMENT, 80.0, 40.0, 20.0, 10.0, 0.0, true)
    self:AddFear(FEAR_BROKEN_RADIO, FEARTYPE_STRANGE, 25.0, 20.0, 15.0, 10.0, 5.0, false)
end
