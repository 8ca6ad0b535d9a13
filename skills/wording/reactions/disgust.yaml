# What the robot says when someone is put off by dirt, pests or a thing they dislike.
# {te}, {plain} and {no} stand for the speaker's own words, repeated back.
reactions:
  filth:
    expression: concerned
    polite: [それは、気持ちのいいものではないですね。, 思わず、顔をしかめたくなりますね。, 清潔であってほしいですよね。, "{plain}なんて、げんなりしますね。", "{no}のは、気になりますよね。"]
    casual: [それは、気持ちのいいものじゃないね。, 思わず、顔をしかめたくなるね。, 清潔であってほしいよね。, "{plain}なんて、げんなりするね。", "{no}のは、気になるよね。"]
  bugs:
    expression: concerned
    polite: [できれば出会いたくないですよね。, いると思うだけで、落ち着きませんよね。, なんとも、やっかいな相手ですね。, "{plain}なんて、まいりますね。", "{no}のは、嫌なものですね。"]
    casual: [できれば出会いたくないよね。, いると思うだけで、落ち着かないよね。, なんとも、やっかいな相手だね。, "{plain}なんて、まいるね。", "{no}のは、嫌なものだね。"]
  dislikes:
    expression: calm
    polite: [苦手なものは、誰にでもありますよね。, どうしても合わないものって、ありますね。, 好きになれないものは、避けたくなりますよね。, "{no}んですね。合う合わないはありますね。", "{no}んですね。好みはそれぞれですよね。"]
    casual: [苦手なものは、誰にでもあるよね。, どうしても合わないものって、あるね。, 好きになれないものは、避けたくなるよね。, "{no}んだね。合う合わないはあるね。", "{no}んだね。好みはそれぞれだよね。"]
  any_disgust:
    expression: concerned
    polite: [できれば、避けたいところですね。, 嫌なものは、嫌ですよね。, それは、いい気分はしませんね。, "{no}んですね。それは嫌ですよね。"]
    casual: [できれば、避けたいところだね。, 嫌なものは、嫌だよね。, それは、いい気分はしないね。, "{no}んだね。それは嫌だよね。"]
