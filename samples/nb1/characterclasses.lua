-- The temper of each class of bear.
VERY_LOW = 1
LOW = 2
NORMAL = 3
HIGH = 4
VERY_HIGH = 5

ClassBuilder = {}

function ClassBuilder.InitJock(traits)
    traits[STATE_COURAGE] = HIGH
    traits[STATE_MORAL] = NORMAL
    traits[ATTRIBUTE_INTELLIGENCE] = LOW
    traits[STATE_USEFIREARM] = true
end

function ClassBuilder.InitCheerleader(traits)
    traits[STATE_COURAGE] = LOW
    traits[STATE_MORAL] = HIGH
    traits[ATTRIBUTE_INTELLIGENCE] = NORMAL
    traits[STATE_USEFIREARM] = false
end

function ClassBuilder.InitSmart(traits)
    traits[STATE_COURAGE] = NORMAL
    traits[STATE_MORAL] = NORMAL
    traits[ATTRIBUTE_INTELLIGENCE] = VERY_HIGH
    traits[STATE_USEFIREARM] = false
end

function ClassBuilder.InitThreat(traits)
    traits[STATE_COURAGE] = VERY_HIGH
    traits[STATE_MORAL] = LOW
    traits[ATTRIBUTE_INTELLIGENCE] = NORMAL
    traits[STATE_USEFIREARM] = true
end
