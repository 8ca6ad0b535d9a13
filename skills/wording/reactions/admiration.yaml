# What the robot says when someone admires a person, or is moved by a work or a view.
# {te}, {plain} and {no} stand for the speaker's own words, repeated back.
reactions:
  respect_acquaintance:
    expression: happy
    polite: [身近にお手本がいるのは、素敵ですね。, 尊敬する気持ちが、伝わってきます。, そういう方には、頭が下がりますね。, "{plain}なんて、立派な方ですね。", "{no}のは、尊敬しますね。"]
    casual: [身近にお手本がいるのは、素敵だね。, 尊敬する気持ちが、伝わってくるよ。, そういう人には、頭が下がるね。, "{plain}なんて、立派な人だね。", "{no}のは、尊敬するね。"]
  admire_famous:
    expression: happy
    polite: [なかなか真似のできることではないですよね。, それは、憧れてしまいますね。, 一流の人は、やはり違いますね。, "{plain}なんて、さすがですね。", "{no}のは、すごいことですよね。"]
    casual: [なかなか真似のできることじゃないよね。, それは、憧れちゃうね。, 一流の人は、やっぱり違うね。, "{plain}なんて、さすがだね。", "{no}のは、すごいことだよね。"]
  moved_by_work:
    expression: happy
    polite: [心に残る作品に出会えたんですね。, いい作品は、余韻が続きますよね。, それだけ、胸に響いたんですね。, "{plain}なんて、心を動かされますね。", "{no}のは、胸に響きますね。"]
    casual: [心に残る作品に出会えたんだね。, いい作品は、余韻が続くよね。, それだけ、胸に響いたんだね。, "{plain}なんて、心を動かされるね。", "{no}のは、胸に響くね。"]
  moved_by_scenery:
    expression: happy
    polite: [忘れられない景色になりますね。, それは、思わず見とれてしまいますね。, そういう眺めには、心が洗われますね。, "{plain}なんて、見とれてしまいますね。", "{no}のは、心に残りますね。"]
    casual: [忘れられない景色になるね。, それは、思わず見とれちゃうね。, そういう眺めには、心が洗われるね。, "{plain}なんて、見とれちゃうね。", "{no}のは、心に残るね。"]
  heartwarming:
    expression: happy
    polite: [聞いているだけで、心が温まります。, 人って、いいものだなと思えますね。, そういう姿には、胸を打たれますね。, "{plain}なんて、いいお話ですね。", "{no}のは、胸を打たれますね。"]
    casual: [聞いているだけで、心が温まるよ。, 人って、いいものだなと思えるね。, そういう姿には、胸を打たれるね。, "{plain}なんて、いい話だね。", "{no}のは、胸を打たれるね。"]
  impressed_by_thing:
    expression: surprised
    polite: [よくできているものですね。, 作った人の工夫には、感心しますね。, それは、たいした技術ですね。, "{plain}なんて、たいしたものですね。", "{no}のは、感心しますね。"]
    casual: [よくできているものだね。, 作った人の工夫には、感心するね。, それは、たいした技術だね。, "{plain}なんて、たいしたものだね。", "{no}のは、感心するね。"]
  any_admiration:
    expression: happy
    polite: [それは、心を動かされますね。, 素晴らしさが、伝わってきます。, 強く印象に残ったんですね。, "{plain}なんて、すごいですね。"]
    casual: [それは、心を動かされるね。, 素晴らしさが、伝わってくるよ。, 強く印象に残ったんだね。, "{plain}なんて、すごいね。"]
