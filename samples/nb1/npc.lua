-- What frightens a bear, and by how much.
function NPC:InitFears()
    self:AddFear(FEAR_ATTACKED, FEARTYPE_AGGRESSION, 60.0, 30.0, 20.0, 10.0, 5.0, false)
    self:AddFear(FEAR_WITNESS_KILL, FEARTYPE_TORMENT, 120.0, 90.0, 60.0, 30.0, 15.0, true)
    self:AddFear(FEAR_BOO, FEARTYPE_TORMENT, 80.0, 40.0, 20.0, 10.0, 0.0, true)
    self:AddFear(FEAR_BROKEN_RADIO, FEARTYPE_STRANGE, 25.0, 20.0, 15.0, 10.0, 5.0, false)
end
