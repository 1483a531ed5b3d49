-- The scores that earn each trophy.

local storyScores = engine.GradeScore()
storyScores:AddGradeScore(engine.eBRONZE_GRADE, 100000)
storyScores:AddGradeScore(engine.eSILVER_GRADE, 200000)
storyScores:AddGradeScore(engine.eGOLD_GRADE, 350000)
storyScores:AddGradeScore(engine.ePLATINE_GRADE, 500000)
engine.GameMode_Find("Episode1"):SetGradeScoreAttribute(storyScores)

local challengeScores = engine.GradeScore()
challengeScores:AddGradeScore(engine.eBRONZE_GRADE, 350000)
challengeScores:AddGradeScore(engine.eSILVER_GRADE, 500000)
challengeScores:AddGradeScore(engine.eGOLD_GRADE, 750000)
challengeScores:AddGradeScore(engine.ePLATINE_GRADE, 1000000)
engine.GameMode_Find("Episode2"):SetGradeScoreAttribute(challengeScores)
