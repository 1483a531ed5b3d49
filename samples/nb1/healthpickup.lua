-- The same 100.0 heals and scores; changing the award leaves the healing alone.
function OnCollected(bear)
    bear:Heal(100.0)
    engine.HazingScoreMgr_AddScoreWithComboSettings(SCORE_GROUP_ACTION, SCORE_PICKUP, SCORECATEGORY_PLAYER,
        100.0, false, false)
end
