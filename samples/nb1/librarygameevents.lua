-- Bonuses for clearing zones and levels, paid through a wrapper.
local function payBonus(event, points)
    engine.HazingScoreMgr_AddScoreWithComboSettings(SCORE_GROUP_ACTION, event, SCORECATEGORY_PLAYER,
        points, false, false)
end

IslandEvents = {}

function IslandEvents:ZoneCleared(allInsane)
    if allInsane then
        payBonus(SCORE_ZONE_INSANE, 5000.0)
    else
        payBonus(SCORE_ZONE_KILLED, 5000.0)
    end
end

function IslandEvents:LevelCleared(allInsane)
    if allInsane then
        payBonus(SCORE_LEVEL_INSANE, 50000.0)
    else
        payBonus(SCORE_LEVEL_KILLED, 50000.0)
    end
end

function IslandEvents:EverythingCollected()
    payBonus(SCORE_ALL_COLLECTIBLES, 25000.0)
end

function IslandEvents:BeatTheClock(secondsLeft)
    payBonus(SCORE_TIME_LEFT, secondsLeft * 10)
end
