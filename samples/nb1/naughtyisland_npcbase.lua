-- Points for driving a bear insane, by faction.
IslandBear = {}

function IslandBear:FearStateChangedCB(state)
    if state ~= FEARSTATE_INSANE then
        return
    end
    if self.factionName == FACTION_NORMAL_BEAR_HASH then
        engine.HazingScoreMgr_AddScoreWithComboSettings(SCORE_GROUP_ACTION, SCORE_INSANE_NORMAL, SCORECATEGORY_PLAYER,
            1000.0, false, false)
    elseif self.factionName == FACTION_COP_BEAR_HASH then
        engine.HazingScoreMgr_AddScoreWithComboSettings(SCORE_GROUP_ACTION, SCORE_INSANE_COP, SCORECATEGORY_PLAYER,
            2000.0, false, false)
    elseif self.factionName == FACTION_NINJA_BEAR_HASH then
        engine.HazingScoreMgr_AddScoreWithComboSettings(SCORE_GROUP_ACTION, SCORE_INSANE_NINJA, SCORECATEGORY_PLAYER,
            2000.0, false, false)
    elseif self.factionName == FACTION_ZOMBIE_BEAR_HASH then
        engine.HazingScoreMgr_AddScoreWithComboSettings(SCORE_GROUP_ACTION, SCORE_INSANE_ZOMBIE, SCORECATEGORY_PLAYER,
            2000.0, false, false)
    elseif self.factionName == FACTION_PIRATE_BEAR_HASH then
        engine.HazingScoreMgr_AddScoreWithComboSettings(SCORE_GROUP_ACTION, SCORE_INSANE_PIRATE, SCORECATEGORY_PLAYER,
            2000.0, false, false)
    elseif self.factionName == FACTION_ARMY_BEAR_HASH then
        engine.HazingScoreMgr_AddScoreWithComboSettings(SCORE_GROUP_ACTION, SCORE_INSANE_ARMY, SCORECATEGORY_PLAYER,
            3000.0, false, false)
    elseif self.factionName == FACTION_ALIEN_BEAR_HASH then
        engine.HazingScoreMgr_AddScoreWithComboSettings(SCORE_GROUP_ACTION, SCORE_INSANE_ALIEN, SCORECATEGORY_PLAYER,
            3000.0, false, false)
    elseif self.factionName == FACTION_ROBOT_BEAR_HASH then
        engine.HazingScoreMgr_AddScoreWithComboSettings(SCORE_GROUP_ACTION, SCORE_INSANE_ROBOT, SCORECATEGORY_PLAYER,
            3000.0, false, false)
    elseif self.factionName == FACTION_AGENT_BEAR_HASH then
        engine.HazingScoreMgr_AddScoreWithComboSettings(SCORE_GROUP_ACTION, SCORE_INSANE_AGENT, SCORECATEGORY_PLAYER,
            3000.0, false, false)
    elseif self.factionName == FACTION_VAMPIRE_BEAR_HASH then
        engine.HazingScoreMgr_AddScoreWithComboSettings(SCORE_GROUP_ACTION, SCORE_INSANE_VAMPIRE, SCORECATEGORY_PLAYER,
            3000.0, false, false)
    elseif self.factionName == FACTION_DANGER_BEAR_HASH then
        engine.HazingScoreMgr_AddScoreWithComboSettings(SCORE_GROUP_ACTION, SCORE_INSANE_DANGER, SCORECATEGORY_PLAYER,
            3000.0, false, false)
    elseif self.factionName == FACTION_UNIBEAR_BEAR_HASH then
        engine.HazingScoreMgr_AddScoreWithComboSettings(SCORE_GROUP_ACTION, SCORE_INSANE_UNIBEAR, SCORECATEGORY_PLAYER,
            25000.0, false, false)
    end
end
