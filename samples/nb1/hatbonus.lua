-- A hat is known by the hash of its name.
HatNames = {"PartyHat", "Helmet", "Crown"}

function WearHat(characterComponent, hashName)
    if hashName == 0xd5767920 then
        characterComponent:SetBaseHitPoints(250)
        characterComponent:SetRemainingHitPoints(250)
        characterComponent:SetCloseRangeDamageModifier(100)
        characterComponent:SetLongRangeDamageModifier(110)
    elseif hashName == 0x7aaaeea6 then
        characterComponent:SetBaseHitPoints(350)
        characterComponent:SetRemainingHitPoints(350)
        characterComponent:SetCloseRangeDamageModifier(110)
        characterComponent:SetLongRangeDamageModifier(100)
    elseif hashName == 0x5079bde4 then
        characterComponent:SetBaseHitPoints(400)
        characterComponent:SetRemainingHitPoints(400)
        characterComponent:SetCloseRangeDamageModifier(125)
        characterComponent:SetLongRangeDamageModifier(125)
    end
end
