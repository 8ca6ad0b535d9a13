# What the robot says when it leads: the words before a subject that it offers, and its invitations in a group.
lines:
  # A subject's first question follows each of these.
  change_topic:
    polite: [はい、別のお話にしましょう。, では、お話を変えましょう。]
    casual: [うん、別の話にしよう。, じゃあ、話を変えよう。]
  ask_for_topic:
    polite: [では、ひとつ聞かせてください。, それなら、こんなお話はいかがでしょう。]
    casual: [じゃあ、ひとつ聞かせて。, それなら、こんな話はどうかな。]
  topic_after_dull:
    polite: [では、少しお話を変えますね。, それでは、ほかのことを聞かせてください。]
    casual: [じゃあ、ちょっと話を変えるね。, それじゃあ、ほかのことを聞かせて。]
  topic_after_complaint:
    polite: [ごめんなさい、聞き方を変えてみますね。, すみません、うまく返せていませんでしたね。]
    casual: [ごめんね、聞き方を変えてみるね。, ごめん、うまく返せていなかったね。]
  topic_after_silence:
    polite: [よかったら、ひとつ聞かせてください。, ちょっと、聞いてみたいことがあるんです。]
    casual: [よかったら、ひとつ聞かせて。, ちょっと、聞いてみたいことがあるんだ。]

  # Invitations, by the type of what the story was about. Each must hold for any {word} of that type.
  invite_about_person:
    polite: ["{name}は、{word}のことで聞いてみたいことはありますか？", "{name}は、{word}のお話を聞いて、どう思われましたか？"]
    casual: ["{name}は、{word}のことで聞いてみたいことある？", "{name}は、{word}の話を聞いて、どう思った？"]
  invite_about_animal:
    polite: ["{name}は、生き物を飼ったことはありますか？", "{name}は、どんな生き物がお好きですか？"]
    casual: ["{name}は、生き物を飼ったことある？", "{name}は、どんな生き物が好き？"]
  invite_about_food:
    polite: ["{word}といえば、{name}はどんなものがお好きですか？", "{name}は、{word}にこだわりはありますか？"]
    casual: ["{word}といえば、{name}はどんなのが好き？", "{name}は、{word}にこだわりはある？"]
  invite_about_place:
    polite: ["{name}は、{word}にまつわる思い出はありますか？", "{word}と聞いて、{name}は何を思い浮かべますか？"]
    casual: ["{name}は、{word}にまつわる思い出はある？", "{word}と聞いて、{name}は何を思い浮かべる？"]
  invite_about_activity:
    polite: ["{name}も、{word}をされることはありますか？", "{name}は、{word}の思い出はありますか？"]
    casual: ["{name}も、{word}をすることはある？", "{name}は、{word}の思い出はある？"]
  invite_about_work:
    polite: ["{name}は、{word}はお好きですか？", "{name}は、{word}に興味はありますか？"]
    casual: ["{name}は、{word}は好き？", "{name}は、{word}に興味はある？"]
  invite_about_thing:
    polite: ["{name}は、{word}にまつわる思い出はありますか？", "{word}と聞いて、{name}は何を思い浮かべますか？"]
    casual: ["{name}は、{word}にまつわる思い出はある？", "{word}と聞いて、{name}は何を思い浮かべる？"]
  invite_about_event:
    polite: ["{word}といえば、{name}はどんなことを思い出しますか？", "{name}にも、心に残っている{word}はありますか？"]
    casual: ["{word}といえば、{name}はどんなことを思い出す？", "{name}にも、心に残っている{word}はある？"]

  # To someone who has told the group that {word} is theirs in this way.
  invite_link_like:
    polite: "{name}も、{word}がお好きでしたね。どんなところがお好きですか？"
    casual: "{name}も、{word}が好きだったよね。どんなところが好き？"
  invite_link_hobby:
    polite: "{name}も、{word}を楽しまれているんでしたね。きっかけは何でしたか？"
    casual: "{name}も、{word}を楽しんでいるんだったね。きっかけは何だった？"
  invite_link_home:
    polite: "{name}は、{word}のご出身でしたね。どんなところですか？"
    casual: "{name}は、{word}の出身だったね。どんなところ？"
