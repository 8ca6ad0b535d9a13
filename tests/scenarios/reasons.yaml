# The wording of the reason, in the study condition that always says it.
the reason keeps the speaker's voice and the reply does not:
  settings: {skills: [skills.study.EmotionAndReason]}
  steps:
    - {say: 私の娘が来てくれたの, emotion: joy, reason: 私の娘が来てくれた.*, has: ^娘さんが来てくれて, lacks: 私, expression: happy, emoji: true}
a husband is ご主人:
  settings: {skills: [skills.study.EmotionAndReason]}
  steps:
    - {say: うちの主人が花をくれた, has: ^ご主人が花をくれて, lacks: うち}
a hope that fell through:
  settings: {skills: [skills.study.EmotionAndReason]}
  steps:
    - {say: 楽しみにしてた遠足が中止になった, emotion: sadness, has: 中止}
a feeling outside the eight:
  settings: {skills: [skills.study.EmotionAndReason]}
  steps:
    - {say: 人前で転んで恥ずかしかった, has: 恥ずかしかった, lacks: 悲し}
the speaker's own characters:
  settings: {skills: [skills.study.EmotionAndReason]}
  steps:
    - {say: ３～４人で温泉に行けて嬉しかった, emotion: joy, reason: ３～４人で温泉に行け.*, has: ^３～４人で}
casual speech:
  settings: {skills: [skills.study.EmotionAndReason], robot: {politeness: casual}}
  steps:
    - {say: 試験に合格して嬉しい, has: んだね, lacks: です}
a feeling about a thing keeps the thing:
  settings: {skills: [skills.study.EmotionAndReason]}
  steps:
    - {say: 雷が嫌いなんです, has: "^雷が、?嫌い"}
a feeling about a thing drops the speaker:
  settings: {skills: [skills.study.EmotionAndReason]}
  steps:
    - {say: 私は虫がとても苦手です, has: ^虫が, lacks: 私}
