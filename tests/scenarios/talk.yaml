greetings, questions and thanks:
  - {say: こんにちは, kind: greeting, reason: None}
  - {say: いま何時？, has: 15時4分}
  - {say: 今日は何曜日？, has: 4月1日.木曜日}
  - {say: 富士山の高さは？, kind: question|ask_knows}
  - {say: あなたのお名前は？, has: キキテ}
  - {say: ありがとうね, kind: thanks}
  - {say: おやすみなさい, kind: good_night}
set phrases:
  - {say: ただいま, kind: welcome_home}
  - {say: ただいまー, kind: welcome_home}
  - {say: ただいま何時ですか, kind: ask_time}
  - {say: バイバイ, kind: farewell}
going to bed:
  - {say: もう寝るよ, kind: good_night}
  - {say: もう寝ます。, kind: good_night}
  - {say: 寝るから静かにして, kind: stop}
why, no, and again:
  - {say: 孫が遊びに来てくれて嬉しかった}
  - {say: どうしてそう思ったの？, kind: why, has: お孫さんが遊びに来てくれた.*嬉しかった}
  - {say: え？なんて？, kind: why, rate: 0.8}
  - {say: 違うよ, kind: correction}
  - {say: どうしてそう思ったの？, kind: why_unknown}
why, after a plain remark:
  settings: {skills: [skills.repair.Repair, skills.study.EmotionAndReason]}
  steps:
    - {say: 孫が遊びに来てくれて嬉しかった}
    - {say: 孫は電車で通学しています, reason: None}
    - {say: なんでそう思ったの, kind: why, has: 遊びに来てくれた}
stop and go on:
  - {say: ちょっと静かにして, kind: stop}
  - {say: もう話していいよ, kind: resume}
  - {say: 孫が遊びに来てくれて嬉しかった, emotion: joy}
another language:
  - {say: I passed my exam!, kind: foreign, reason: None}
the robot hears itself:
  settings: {skills: [skills.study.EmotionAndReason]}
  steps:
    - {say: お花見に行けて嬉しかった, source: speech, has: お花見に行けて}
    - {say: お花見にいけてうれしかったんです, source: speech, after: 2, silence: echo}
    - {say: そう、お花見で姉に会えたの, source: speech, kind: .*}
a story in fragments:
  - {say: 旅行を楽しみにしてたんだけど, source: speech, silence: joined}
  - {say: 熱が出てね, source: speech, after: 0.9, silence: joined}
  - {say: 行けなかったの, source: speech, after: 0.9, emotion: sadness}
a statement that ends in の:
  - {say: 友達と行くの, kind: "(?!question|ask_(robot|experience|knows|more|opinion)).*"}
あの is no filler before a noun:
  - {say: あの子は歌が上手です, lacks: "(?<!あの)子は"}
