-- One of each shape that the decompiler chooses between. Each global that starts with "Old" is there to be edited.
local manager = engine.OldManager("score", 11)
local first, second, third = OldPair(12)
local limits = {low = OldLow, high = 13, {name = "a", OldItem, 14}, {name = "b", -15.5, true}, [OldKey] = 0xac32dc3b}
first, second = OldSwap(second), first
Mode = {}
function Mode:init(level, ...)
    self.level = OldLevel(level, ...)
    self.name = "level " .. OldName(level) .. "!"
    self.rate = (OldRate + 16) * level - level / 17 ^ -third % #limits
    self.hard = level > OldHard
    self.pick = level and OldYes or OldNo
    self.flag = not (OldFlag or level == 18)
    manager:OldSet(self, (OldFirst(level)))
end
function Conditions(a, b, c)
    if a and OldBoth(b) then Step(21) end
    if a then
        if OldInner(b) then Step(22) end
    end
    if a or OldEither(b) and not c then Step(23) else OldElse(24) end
    if a == OldOne then
        Step(25)
    elseif a ~= OldTwo then
        Step(26)
    else
        if b <= OldThree then Step(27) end
        OldTail(28)
    end
    if not OldReady(c) then return end
    if b >= OldFour then return OldResult(a), 29 end
    return a < OldFive
end
function Loops(list)
    local total = OldStart
    for index = 1, OldCount(list), 2 do total = total + OldWeight(index, 31) end
    for key, value in OldPairs(list) do
        if OldStop(key) then break end
        list[key] = OldValue(value, 32)
    end
    while total > OldFloor and list.more do total = OldLess(total, 33) end
    while true do
        if OldDone(total) then break end
        Step(34)
    end
    repeat
        local rest = OldRest(total, 35)
    until rest == OldEnd
    do
        local kept = OldKept(36)
        list.get = function() return OldGet(kept, manager) end
    end
    return total
end
local function again(depth)
    if depth > 0 then return again(OldDeeper(depth, 41)) end
end
function Twins(target)
    local bronze = engine.Score()
    bronze:Add(engine.BRONZE, 51)
    target:Set("one", bronze)
    local silver = engine.Score()
    silver:Add(engine.BRONZE, 51)
    target:Set("two", silver)
    Step(52)
    Step(52)
    again(53)
end
