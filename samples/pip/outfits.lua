-- Les costumes à débloquer.
Wardrobe = {
	[--[[HASH:"Raincoat":0xeef9a258]]4009337432] = {
		unlockToken = 1, costNP = 6000,
		Bonus = {hp = 150, md = 10},
	},
	[--[[HASH:"Armour":0x97fcf093]]2549936275] = {
		unlockToken = 2, costNP = 25000,
		Bonus = {hp = 400, md = 80},
	},
}
