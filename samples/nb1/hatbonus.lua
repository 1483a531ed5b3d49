-- A hat is known by the hash of its name.
HatNames = {"PartyHat", "Helmet"}

function WearHat(characterComponent, hashName)
    if hashName == 0xd5767920 then
        characterComponent:SetBaseHitPoints(150)
    elseif hashName == 0x7aaaeea6 then
        characterComponent:SetBaseHitPoints(250)
    end
end
