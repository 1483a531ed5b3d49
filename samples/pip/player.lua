-- Naughty lui-même : sa rage, et ce qu'il ramasse.
Player = {}

-- La lueur ne se voit que si la jauge est pleine.
function Player.UpdateRage(bear, rage)
        if rage >= 100 then
                engine.Bear_SetGlow(bear, 1.0)
        else
                engine.Bear_SetGlow(bear, 0.0)
        end
end

-- Il ne garde jamais une arme à feu.
function Player.PickUp(bear, item)
        if item.isFirearm then
                engine.Bear_Drop(bear, item)
                engine.Bear_Growl(bear)
        else
                engine.Bear_Hold(bear, item)
        end
end
