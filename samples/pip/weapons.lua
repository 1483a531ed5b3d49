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
}
