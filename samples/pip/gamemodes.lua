-- Les trophées de chaque cible.
local tremblesScores = engine.GradeScore()
tremblesScores:AddGradeScore(engine.eBRONZE_GRADE, 45000)
tremblesScores:AddGradeScore(engine.eSILVER_GRADE, 70000)
tremblesScores:AddGradeScore(engine.eGOLD_GRADE, 95000)
tremblesScores:AddGradeScore(engine.ePLATINE_GRADE, 130000)
engine.GameMode_Find(--[[HASH:"Trembles":0x0e301ebc]]238034620):SetGradeScoreAttribute(tremblesScores)

local gigglesScores = engine.GradeScore()
gigglesScores:AddGradeScore(engine.eBRONZE_GRADE, 55000)
gigglesScores:AddGradeScore(engine.eSILVER_GRADE, 80000)
gigglesScores:AddGradeScore(engine.eGOLD_GRADE, 115000)
gigglesScores:AddGradeScore(engine.ePLATINE_GRADE, 155000)
engine.GameMode_Find(--[[HASH:"Giggles":0xe12e1a40]]3777894976):SetGradeScoreAttribute(gigglesScores)

-- engine.HazingScoreMgr_AddCombo(1, 0.0, 2.0)
