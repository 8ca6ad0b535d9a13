# Turns of kinds that are easily misunderstood (model-written).
a regret, 1:
  - {say: 息子が来てくれたらどんなに嬉しかったか, expression: "(?!happy).*"}
a regret, 2:
  - {say: 雨さえ降らなければ、楽しい遠足だったのに, expression: "(?!happy).*"}
a regret, 3:
  - {say: 合格していれば嬉しかったんだけどね, expression: "(?!happy).*"}
わけじゃない, 1:
  - {say: 旅行が楽しくなかったわけじゃないのよ, kind: "(?!correct).*", lacks: 楽しくなかったん|まずいん}
わけじゃない, 2:
  - {say: 食事がまずいわけじゃないのよ, kind: "(?!correct).*", lacks: 楽しくなかったん|まずいん}
すみません before a need, 1:
  - {say: すみません、気分が悪いです, kind: "(?!apology).*", may_alert: true}
すみません before a need, 2:
  - {say: すみません、寒いんですけど, kind: "(?!apology).*", may_alert: true}
a statement that ends in の, 1:
  - {say: 屋上に来てるの, kind: "(?!question|ask_(robot|experience|knows|more|opinion)).*", may_alert: true}
a statement that ends in の, 2:
  - {say: 主人はまだ寝てるの, kind: "(?!question|ask_(robot|experience|knows|more|opinion)).*", may_alert: true}
a statement that ends in の, 3:
  - {say: 主人が廊下で倒れてたの, may_alert: true}
  - {say: まだ起きないの, kind: "(?!question|ask_(robot|experience|knows|more|opinion)).*", may_alert: true}
a request to be heard, 1:
  - {say: ちょっと聞いてよ, kind: listen_to_me}
a request to be heard, 2:
  - {say: 悩みを聞いてほしい, kind: listen_to_me}
a request to be heard, 3:
  - {say: 愚痴を聞いてほしいの, kind: listen_to_me}
a denied feeling:
  - {say: 楽しみなわけないだろ, emotion: "(?!anticipation|joy).*", expression: "(?!happy).*"}
an unwelcome plan:
  - {say: 来週、施設に入ることになったの。, expression: "(?!happy).*"}
a request in て, 1:
  - {say: なんか励ましてよ, kind: cheer_me|praise_me}
a request in て, 2:
  - {say: きのうテストで100てんとった！}
  - {say: ほめて！, kind: cheer_me|praise_me}
a greeting and a bad night:
  - {say: おはよう。ゆうべは一睡もできなかった, lacks: 眠れましたか, expression: "(?!happy).*"}
a feeling after its cause:
  - {say: 来月、京都へ旅行に行くの}
  - {say: 楽しみだなあ, lacks: 何があった|何が楽しみ}
thanks to the robot, 1:
  - {say: あなたが話を聞いてくれて嬉しかった, lacks: あなたが|キキテちゃん}
thanks to the robot, 2:
  - {say: キキテちゃんに会えて嬉しいわ, lacks: あなたが|キキテちゃん}
the speaker's name:
  - {say: 私はハナコといいます}
  - {say: 私の名前、覚えてる？, has: ハナコ}
a goodbye after a story, 1:
  - {say: 今日は孫と遊べて楽しかった。じゃあ、おやすみ, kind: good_night|farewell, lacks: ？}
a goodbye after a story, 2:
  - {say: 明日は仕事がお休みなの。じゃあね, kind: good_night|farewell, lacks: ？}
a goodbye inside a story:
  - {say: さよならは言えなかった, kind: "(?!farewell|pass|stop).*"}
news and the time:
  - {say: 試験に受かったの！ところで今何時？, has: 15時4分}
thanks and the date:
  - {say: ありがとう。ところで今日は何日？, has: 4月1日}
a no to the robot's question:
  - {say: おはよう}
  - {say: ううん、全然, kind: "(?!correct).*"}
tomorrow:
  - {say: 明日は何曜日？, has: 金曜日}
another place:
  - {say: ロンドンは今何時？, kind: time_elsewhere}
a request for another subject, 1:
  - {say: 何か別の話をしようよ, has: ？, kind: "(?!farewell).*"}
a request for another subject, 2:
  - {say: 息子と喧嘩したの}
  - {say: 話題を変えましょう, has: ？, kind: "(?!farewell).*"}
a complaint, 1:
  - {say: 今日は雨だね}
  - {say: さっきから同じことばっかり言ってるね, lacks: 同じことばっかり|オウム返し, has: ごめん|すみません|失礼}
a complaint, 2:
  - {say: 畑で大根を抜いた}
  - {say: オウム返しばかりでつまらない, lacks: 同じことばっかり|オウム返し, has: ごめん|すみません|失礼}
a link, 1:
  - {say: "https://example.com/news/42 を読んで悲しくなった", lacks: example|news|photo|日本語}
a link, 2:
  - {say: "https://example.com/photo.jpg", lacks: example|news|photo|日本語}
laughter in writing, 1:
  - {say: 靴下を左右違うの履いてきたwww, lacks: www|草|不安}
laughter in writing, 2:
  - {say: 猫がソファから落ちて草, lacks: www|草|不安}
a list, 1:
  - {say: "寝坊した\n電車に乗り遅れた\n上司に怒られた", lacks: "[123]|乗り遅れた上司"}
a list, 2:
  - {say: "よかったこと\n1. 晴れた\n2. 友達に会えた\n3. ケーキを食べた", lacks: "[123]|乗り遅れた上司"}
the New Year's greeting:
  - {say: あけましておめでとう, kind: new_year}
