-- An award through a field and an alias of the engine function.
local addScore = engine.HazingScoreMgr_AddScoreWithComboSettings

PowerPill = {points = 100.0, seconds = 12.5}

function PowerPill:OnCollected(bear)
    bear:PowerUp(self.seconds)
    addScore(SCORE_GROUP_ACTION, SCORE_PICKUP, SCORECATEGORY_PLAYER, self.points, false, false)
end
