-- Episode 2 keeps its points in a local.
local objectivePoints = 10000.0

gGameEvents:SetGatePointRequired(GATE_CABIN, 25000)
gGameEvents:SetBridgePointRequired(BRIDGE_CABIN_DISCO, 150000)

function OnMayorPunished()
    engine.HazingScoreMgr_AddScoreWithComboSettings(SCORE_GROUP_ACTION, SCORE_OBJECTIVE, SCORECATEGORY_PLAYER,
        objectivePoints, false, false)
end

function OnBridgeOpened()
    engine.HazingScoreMgr_AddScoreWithComboSettings(SCORE_GROUP_ACTION, SCORE_BRIDGE_OPENED, SCORECATEGORY_PLAYER,
        1000.0, false, false)
end
