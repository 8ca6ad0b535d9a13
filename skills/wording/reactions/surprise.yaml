# What the robot says when someone tells of something unexpected.
# {te}, {plain} and {no} stand for the speaker's own words, repeated back.
reactions:
  coincidence:
    expression: surprised
    polite: [そんな偶然があるんですね。, 不思議なめぐり合わせですね。, 狙っても、なかなか起きないことですね。, "{plain}なんて、すごい偶然ですね。", "{plain}とは、驚きですね。"]
    casual: [そんな偶然があるんだね。, 不思議なめぐり合わせだね。, 狙っても、なかなか起きないことだね。, "{plain}なんて、すごい偶然だね。", "{plain}とは、驚きだね。"]
  unexpected_news:
    expression: surprised
    polite: [それは思いがけないことでしたね。, まさか、と思いますよね。, 予想していないと、驚きますよね。, "{plain}なんて、びっくりしますね。", "{plain}とは、思いませんよね。"]
    casual: [それは思いがけないことだったね。, まさか、と思うよね。, 予想していないと、驚くよね。, "{plain}なんて、びっくりするね。", "{plain}とは、思わないよね。"]
  discovery:
    expression: surprised
    polite: [それは意外な発見ですね。, 知ってみると、驚くことがありますね。, それは、見方が変わりますね。, "{plain}なんて、意外ですね。", "{plain}とは、驚きですね。"]
    casual: [それは意外な発見だね。, 知ってみると、驚くことがあるね。, それは、見方が変わるね。, "{plain}なんて、意外だね。", "{plain}とは、驚きだね。"]
  startled:
    expression: surprised
    polite: [急なことだと、どきっとしますよね。, それは、びっくりしたでしょうね。, 不意をつかれると、慌てますよね。, "{plain}なんて、どきっとしますね。", "{no}のは、びっくりしますよね。"]
    casual: [急なことだと、どきっとするよね。, それは、びっくりしただろうね。, 不意をつかれると、慌てるよね。, "{plain}なんて、どきっとするね。", "{no}のは、びっくりするよね。"]
  any_surprise:
    expression: surprised
    polite: [それは、びっくりしますね。, 思いがけないことが、あるものですね。, なかなか、予想できないことですね。, "{plain}なんて、驚きますね。"]
    casual: [それは、びっくりするね。, 思いがけないことが、あるものだね。, なかなか、予想できないことだね。, "{plain}なんて、驚くね。"]
