-- Les armes, par le hash de leur nom.
Armory = {
	[--[[HASH:"Machete":0xac32dc3b]]2889014331] = {
		ExpSlot = 1, MenuID = 11,
		costNP = 18125, reach = 1.50,
		Bonus = {md = 80},
	},
	[--[[HASH:"Rake":0x12b631a7]]313930151] = {
		ExpSlot = 2, MenuID = 12,
		costNP = 4000, reach = 2.25,
		Bonus = {md = 35},
	},
	[--[[HASH:"Shovel":0xfa81a366]]4202799974] = {
		ExpSlot = 3, MenuID = 13,
		costNP = 9500, reach = 1.75,
		Bonus = {md = 55, sd = 10},
	},
	[--[[HASH:"Umbrella":0x13153056]]320155734] = {
		ExpSlot = 4, MenuID = 14,
		costNP = 1500, reach = 1.25,
		Bonus = {md = 20, sd = 10},
	},
}
