-- Each bear's container has its own copy of this script.
ScareFinisher = {}

function ScareFinisher:OnVictimGaveUp(victim)
    victim:AddFear(FEAR_ATTACKED, FEARTYPE_AGGRESSION, 50.0, 25.0)
    engine.HazingScoreMgr_AddScoreWithComboSettings(SCORE_GROUP_ACTION, SCORE_FINISHING_SCARE, SCORECATEGORY_PLAYER,
        500.0, false, false)
end
