-- Episode 1: what opens the way, and what its objectives pay.
gGameEvents:SetGatePointRequired(GATE_FACTORY, 2500)
gGameEvents:SetBridgePointRequired(BRIDGE_DISCO_FACTORY, 100000)

function OnPresentsBurned()
    engine.HazingScoreMgr_AddScoreWithComboSettings(SCORE_GROUP_ACTION, SCORE_OBJECTIVE, SCORECATEGORY_PLAYER,
        10000.0, false, false)
end

function OnHostPunished()
    engine.HazingScoreMgr_AddScoreWithComboSettings(SCORE_GROUP_ACTION, SCORE_OBJECTIVE, SCORECATEGORY_PLAYER,
        10000.0, false, false)
end

function OnGateOpened()
    engine.HazingScoreMgr_AddScoreWithComboSettings(SCORE_GROUP_ACTION, SCORE_GATE_OPENED, SCORECATEGORY_PLAYER,
        1000.0, false, false)
end
