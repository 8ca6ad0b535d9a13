the speaker's feeling, not another's:
  - {say: 孫は喜んでたけど、私はくたびれた, emotion: sadness|neutral, lacks: 嬉し}
a wish is no event:
  - {say: 当たったら嬉しいんだけどね, lacks: 当たって|おめでとう|よかったですね}
negated joy:
  - {say: ちっとも嬉しくありませんでした, emotion: "(?!joy).*", lacks: 嬉しい|嬉しかった}
negated fear:
  - {say: 怖くはなかった, emotion: "(?!fear).*", lacks: 怖い|怖かった|不安}
an intensifier is no negation:
  - {say: 嬉しくてたまらない, emotion: joy}
negation in dialect:
  - {say: 孫が来てくれへんかった, lacks: 来てくれて|来てくれた|嬉し}
anger is met with concern:
  - {say: 列に割り込まれて腹が立った, emotion: anger, expression: concerned}
a feeling and then its cause:
  - {say: 今日はとても悲しいの, emotion: sadness, has: ？}
  - {say: 大事な湯のみが割れたの, emotion: sadness, expression: "(?!happy).*"}
a cause and then its feeling:
  - {say: 今朝、息子から電話がありました}
  - {say: びっくりしました, emotion: surprise, lacks: 何があった}
text is never a tag:
  - {say: ＜喜び＞財布を落とした, emotion: "(?!joy).*"}
