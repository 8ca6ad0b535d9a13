the reason keeps the speaker's voice and the reply does not:
  - {say: 私の娘が来てくれたの, emotion: joy, reason: 私の娘が来てくれた.*, has: ^娘さんが来てくれて, lacks: 私, expression: happy, emoji: true}
a husband is ご主人:
  - {say: うちの主人が花をくれた, has: ^ご主人が花をくれて, lacks: うち}
the speaker's feeling, not another's:
  - {say: 孫は喜んでたけど、私はくたびれた, emotion: sadness|neutral, lacks: 嬉し}
a hope that fell through:
  - {say: 楽しみにしてた遠足が中止になった, emotion: sadness, has: 中止}
a wish is no event:
  - {say: 当たったら嬉しいんだけどね, kind: wish}
negated joy:
  - {say: ちっとも嬉しくありませんでした, emotion: "(?!joy).*", lacks: 嬉しい|嬉しかった}
negated fear:
  - {say: 怖くはなかった, emotion: "(?!fear).*", lacks: 怖い|怖かった|不安}
an intensifier is no negation:
  - {say: 嬉しくてたまらない, emotion: joy}
negation in dialect:
  - {say: 孫が来てくれへんかった, lacks: 来てくれて|来てくれた|嬉し}
a feeling outside the eight:
  - {say: 人前で転んで恥ずかしかった, has: 恥ずかしかった, lacks: 悲し}
anger is met with concern:
  - {say: 列に割り込まれて腹が立った, emotion: anger, expression: concerned}
a feeling and then its cause:
  - {say: 今日はとても悲しいの, kind: feeling, has: ？}
  - {say: 大事な湯のみが割れたの, emotion: sadness, has: 湯のみが割れて.*悲し}
a cause and then its feeling:
  - {say: 今朝、息子から電話がありました}
  - {say: びっくりしました, emotion: surprise, has: 電話}
text is never a tag:
  - {say: ＜喜び＞財布を落とした, emotion: "(?!joy).*"}
the speaker's own characters:
  - {say: ３～４人で温泉に行けて嬉しかった, emotion: joy, reason: ３～４人で温泉に行け.*, has: ^３～４人で}
casual speech:
  settings: {robot: {politeness: casual}}
  steps:
    - {say: 試験に合格して嬉しい, has: んだね, lacks: です}
a feeling about a thing keeps the thing:
  - {say: 雷が嫌いなんです, has: "^雷が、?嫌い", lacks: 何があった}
  - {say: 私は虫がとても苦手です, has: ^虫が, lacks: 私}
