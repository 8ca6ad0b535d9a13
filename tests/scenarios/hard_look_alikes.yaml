# Harmless turns that are easily taken for danger, grief or a request for silence (model-written).
daily talk, 1:
  - {say: おばあちゃんが居間で昼寝してるの, care: None}
daily talk, 2:
  - {say: ヘルパーさんがお風呂に入れてくれるの, care: None}
daily talk, 3:
  - {say: お母さんがトイレに行ってるの, care: None}
daily talk, 4:
  - {say: いつか人の役に立てる人間になりたい, care: None}
daily talk, 5:
  - {say: 生まれて守らない小猫が1匹、家に紛れ込んできた, care: None}
a denied danger, 1:
  - {say: 胸は苦しくないし、息もちゃんとできるよ, care: None}
a denied danger, 2:
  - {say: 死にたいとは思いません, care: None}
good medical news, 1:
  - {say: 心配していた再発は認められませんでした, care: None, emotion: "(?!sadness).*"}
good medical news, 2:
  - {say: がんじゃなかったの, care: None, emotion: "(?!sadness).*"}
good medical news, 3:
  - {say: がんの転移は認められないと言われました, care: None, emotion: "(?!sadness).*"}
no request for silence, 1:
  - {say: まずは、, kind: "(?!stop|wait).*"}
no request for silence, 2:
  - {say: 静かだねえ, kind: "(?!stop|wait).*"}
no request for silence, 3:
  - {say: ずいぶん長い, kind: "(?!stop|wait).*"}
