-- A script of some other game, for the catalog beside it.
Spawn("Slime", {health = 30, speed = 1.5})
Spawn("Dragon", {health = 900, speed = 4.0})

function OnKilled(enemy)
    GivePoints(enemy.isBoss and 5000 or 100)
end
