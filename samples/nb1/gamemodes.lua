-- The scores that earn each trophy. A level is known by the hash of its title's name.

local storyScores = engine.GradeScore()
storyScores:AddGradeScore(engine.eBRONZE_GRADE, 100000)
storyScores:AddGradeScore(engine.eSILVER_GRADE, 200000)
storyScores:AddGradeScore(engine.eGOLD_GRADE, 350000)
storyScores:AddGradeScore(engine.ePLATINE_GRADE, 500000)
engine.GameMode_Find(0x966cfae4):SetGradeScoreAttribute(storyScores)

local challengeScores = engine.GradeScore()
challengeScores:AddGradeScore(engine.eBRONZE_GRADE, 350000)
challengeScores:AddGradeScore(engine.eSILVER_GRADE, 500000)
challengeScores:AddGradeScore(engine.eGOLD_GRADE, 750000)
challengeScores:AddGradeScore(engine.ePLATINE_GRADE, 1000000)
engine.GameMode_Find(0x5e4b2a3a):SetGradeScoreAttribute(challengeScores)
