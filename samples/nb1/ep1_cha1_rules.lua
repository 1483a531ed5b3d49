-- A challenge against the clock.
ChallengeTimer = gMonitoringUtil:CreateTimerCondition(180.0)

function OnZoneCollected()
    engine.HazingScoreMgr_AddScoreWithComboSettings(SCORE_GROUP_ACTION, SCORE_ZONE_COLLECTIBLES, SCORECATEGORY_PLAYER,
        10000.0, false, false)
end
