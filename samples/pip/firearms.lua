-- Les armes à feu des autres ours.
Firearms = {}

function Firearms.Shoot(gun, shooter)
        if gun.bullets == 0 then
                engine.Gun_Click(gun)
                engine.Bear_Growl(shooter)
        else
                gun.bullets = gun.bullets - 1
                engine.Gun_Fire(gun, 25)
        end
end

function Firearms.Reload(gun, shooter)
        if shooter ~= engine.GetHero() then
                gun.bullets = gun.capacity
                engine.Gun_Click(gun)
        end
end
