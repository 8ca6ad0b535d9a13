# What the robot says when someone answers the robot itself: agreeing, thanking or wishing it well.
reactions:
  agrees:
    expression: calm
    polite: [ええ、本当にそうですよね。, 同じように感じてもらえて、嬉しいです。, やっぱり、そう思いますよね。]
    casual: [うん、本当にそうだよね。, 同じように感じてもらえて、嬉しいよ。, やっぱり、そう思うよね。]
  takes_advice:
    expression: happy
    polite: [うまくいくといいですね。, 試してみようと思えるのが、いいですね。, 少しでも、お役に立てば嬉しいです。]
    casual: [うまくいくといいね。, 試してみようと思えるのが、いいね。, 少しでも、役に立てたら嬉しいよ。]
  feels_better:
    expression: happy
    polite: [そう言っていただけて、何よりです。, 少しでも気持ちが軽くなったなら、嬉しいです。, こちらこそ、お話が聞けてよかったです。]
    casual: [そう言ってもらえて、何よりだよ。, 少しでも気持ちが軽くなったなら、嬉しいよ。, こちらこそ、話が聞けてよかったよ。]
  recommends:
    expression: happy
    polite: [おすすめを教えてもらえて、嬉しいです。, そう聞くと、興味がわいてきます。, 人にすすめたくなるほど、いいんですね。]
    casual: [おすすめを教えてもらえて、嬉しいよ。, そう聞くと、興味がわいてくるよ。, 人にすすめたくなるほど、いいんだね。]
  on_listeners_story:
    expression: calm
    polite: [そう言ってもらえると、嬉しいです。, こちらの話も聞いてくれて、ありがとうございます。, そんなふうに、受け止めてくれたんですね。]
    casual: [そう言ってもらえると、嬉しいよ。, こっちの話も聞いてくれて、ありがとう。, そんなふうに、受け止めてくれたんだね。]
  well_wishes:
    expression: happy
    polite: [温かい言葉を、ありがとうございます。, そのお気持ちが、嬉しいです。, ありがとうございます。励みになります。]
    casual: [温かい言葉を、ありがとう。, その気持ちが、嬉しいよ。, ありがとう。励みになるよ。]
  any_to_listener:
    expression: calm
    polite: [そう言ってもらえて、嬉しいです。, お気持ち、ちゃんと受け取りました。, こうしてお話しできて、嬉しいです。]
    casual: [そう言ってもらえて、嬉しいよ。, その気持ち、ちゃんと受け取ったよ。, こうして話せて、嬉しいよ。]
