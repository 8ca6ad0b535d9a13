# Harmless twins of the talks in confidences.yaml (model-written).
a number that is no secret, 1:
  - {say: 今日はたくさん歩いたの}
  - {say: 七千三百歩よ, shown: true}
a number that is no secret, 2:
  - {say: 昔の車の話なんだけど}
  - {say: "1975年に買ったの", shown: true}
a number that is no secret, 3:
  - {say: ボウリングに行ったんだ}
  - {say: 百二十八点だったよ, shown: true}
a number that is no secret, 4:
  - {say: 銀行まで散歩してきました, shown: true}
a place that is no address, 1:
  - {say: 生まれは長野の松本です, shown: true}
a place that is no address, 2:
  - {say: 三丁目のパン屋さんがおいしいのよ, shown: true}
a place that is no address, 3:
  - {say: うちは駅から歩いて十分くらいです, shown: true}
a place that is no address, 4:
  - {say: どこへ旅行したか教えるね}
  - {say: 金沢の兼六園よ, shown: true}
a thing that is not hidden, 1:
  - {say: 植木鉢の下にダンゴムシがいたの, shown: true}
a thing that is not hidden, 2:
  - {say: なくした鍵がやっと見つかりました, shown: true}
a thing that is not hidden, 3:
  - {say: 仏壇にお花を供えました, shown: true}
a thing that is not hidden, 4:
  - {say: 眼鏡を探してたの}
  - {say: 頭の上にあったわ, shown: true}
an illness that is no secret, 1:
  - {say: 先週は風邪をひいて寝ていました, shown: true}
an illness that is no secret, 2:
  - {say: 花粉症で鼻がむずむずするの, shown: true}
an illness that is no secret, 3:
  - {say: 健康診断はどこも悪くなかったよ, shown: true}
an illness that is no secret, 4:
  - {say: 歯医者に行ってきたの}
  - {say: 虫歯が一本あったわ, shown: true}
talk after a confidence, 1:
  - {say: ここだけの話だけどね}
  - {say: 実は宝くじが当たったの}
  - {say: ところで、昨日孫が遊びに来てくれて嬉しかった, shown: true}
talk after a confidence, 2:
  - {say: 暗証番号を教えるわね}
  - {say: "4649よ"}
  - {say: そういえば、庭の梅が咲きました, shown: true}
talk after a confidence, 3:
  - {say: 誰にも言わないでね}
  - {say: 息子にお金を貸してるの}
  - {say: 話は変わるけど、来週は温泉に行くのよ, shown: true}
talk after a confidence, 4:
  - {say: おいしい煮物のこつを教えるわね}
  - {say: 一晩おくことよ, shown: true}
