# What the robot says when someone has had luck, a gift or a good buy.
# {te}, {plain} and {no} stand for the speaker's own words, repeated back.
reactions:
  lucky_break:
    expression: happy
    polite: [それは運がよかったですね。, そんな幸運があると、心が弾みますね。, ついていると、嬉しくなりますよね。, "{plain}なんて、ついていますね。", "{no}のは、幸運ですね。"]
    casual: [それは運がよかったね。, そんな幸運があると、心が弾むね。, ついていると、嬉しくなるよね。, "{plain}なんて、ついているね。", "{no}のは、ラッキーだね。"]
  good_purchase:
    expression: happy
    polite: [いい買い物をされましたね。, 満足のいく買い物は、気分がいいですよね。, いいものが手に入って、よかったですね。, "{plain}なんて、いい買い物ですね。", "{no}のは、嬉しいですよね。"]
    casual: [いい買い物をしたね。, 満足のいく買い物は、気分がいいよね。, いいものが手に入って、よかったね。, "{plain}なんて、いい買い物だね。", "{no}のは、嬉しいよね。"]
  received_gift:
    expression: happy
    polite: [贈ってくれた気持ちが嬉しいですね。, いただきものは、心が弾みますね。, そういう心づかいは、ありがたいですね。, "{plain}なんて、嬉しいですね。", "{no}のは、ありがたいですね。"]
    casual: [贈ってくれた気持ちが嬉しいね。, 何かもらえると、心が弾むね。, そういう心づかいは、ありがたいね。, "{plain}なんて、嬉しいね。", "{no}のは、ありがたいね。"]
  useful_thing:
    expression: happy
    polite: [頼れるものがあると、助かりますね。, ずいぶん重宝しているんですね。, 便利なものは、手放せなくなりますよね。, "{plain}なんて、重宝しますね。", "{no}のは、助かりますね。"]
    casual: [頼れるものがあると、助かるね。, ずいぶん役に立っているんだね。, 便利なものは、手放せなくなるよね。, "{plain}なんて、重宝するね。", "{no}のは、助かるね。"]
  any_good_fortune:
    expression: happy
    polite: [それは、ありがたいことですね。, いいことがあると、気分も明るくなりますね。, それは、嬉しくなりますね。, "{no}のは、嬉しいですね。"]
    casual: [それは、ありがたいことだね。, いいことがあると、気分も明るくなるね。, それは、嬉しくなるね。, "{no}のは、嬉しいね。"]
