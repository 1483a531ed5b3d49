-- The costumes. Each names the container that holds its model.
CreateUnlockable({
    name = 0x2d3661d6,
    statistics = {life = 3, strength = 2, accuracy = 4, speed = 2},
    loadUnit = "CopBear",
})
CreateUnlockable({
    name = 0xc2eacb6a,
    statistics = {life = 1, strength = 3, accuracy = 3, speed = 5},
    loadUnit = "NinjaBear",
})
