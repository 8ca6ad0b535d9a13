# What the robot says of the things that it remembers. It never says "you told me that already", and never corrects a memory.
lines:
  # {value} is what was just told. Where a story follows, only the first sentence is said.
  took_name:
    polite: ["{value}ですね。どうぞよろしくお願いします。", "{value}ですね。お名前をうかがえて、嬉しいです。"]
    casual: ["{value}だね。よろしくね。", "{value}だね。名前を聞けて、嬉しいよ。"]
  noted:
    polite: ["{value}ですね。教えてくださって、ありがとうございます。", "{value}なんですね。覚えておきますね。"]
    casual: ["{value}だね。教えてくれて、ありがとう。", "{value}なんだね。覚えておくね。"]
  corrected_fact:
    polite: ["失礼しました、{value}ですね。", "{value}ですね。直してくださって、ありがとうございます。"]
    casual: ["ごめんね、{value}だね。", "{value}だね。直してくれて、ありがとう。"]

  # Answers. {facts} is one or more of the `fact_` phrases below.
  recall_name:
    polite: ["はい、{value}ですね。", "{value}ですよね。", "ええ、{value}とうかがっています。"]
    casual: ["うん、{value}だね。", "{value}だよね。", "{value}って聞いているよ。"]
  recall:
    polite: ["{facts}とうかがっています。", "{facts}というお話でしたね。"]
    casual: ["{facts}って聞いているよ。", "{facts}っていう話だったね。"]
  recall_unsure:  # It knows a name, but not whose it is.
    polite: "{value}というお名前はうかがいました。{of}のことでしょうか？"
    casual: "{value}っていう名前は聞いたよ。{of}のことかな？"
  recall_much:
    polite: "{facts}。ほかにも、いくつか覚えていますよ。"
    casual: "{facts}。ほかにも、いくつか覚えているよ。"
  recall_nothing:
    polite: 今お話しできることは、まだないんです。よかったら、ご自身のことを聞かせてください。
    casual: 今話せることは、まだないんだ。よかったら、いろいろ聞かせてね。
  recall_talk:
    polite: ["{word}のお話でしたね。よかったら、続きを聞かせてください。", "{word}のことを、お話ししていましたね。"]
    casual: ["{word}の話だったね。よかったら、続きを聞かせて。", "{word}のことを、話していたね。"]
  recall_no_talk:
    polite: ごめんなさい、私にもわからないんです。今は、どんなお話がしたいですか？
    casual: ごめんね、私にもわからないんだ。今は、どんな話がしたい？
  fact_name: {polite: "お名前は{value}", casual: "名前は{value}"}
  fact_of: {polite: "{of}のお名前は{value}", casual: "{of}の名前は{value}"}
  fact_kin: {polite: "身近な方のお名前は{value}", casual: "身近な人の名前は{value}"}
  fact_pet: {polite: "ペットのお名前は{value}", casual: "ペットの名前は{value}"}
  fact_home: {polite: "ご出身は{value}", casual: "出身は{value}"}
  fact_lives: {polite: "お住まいは{value}", casual: "住んでいるのは{value}"}
  fact_work: {polite: "お仕事は{value}", casual: "仕事は{value}"}
  fact_like: {polite: "お好きなのは{value}", casual: "好きなのは{value}"}
  fact_dislike: "苦手なのは{value}"
  fact_hobby: {polite: "ご趣味は{value}", casual: "趣味は{value}"}
  fact_plan: {polite: "ご予定は{value}", casual: "予定は{value}"}
  fact_years: {polite: "お年は{value}", casual: "年は{value}"}

  # It does not know, and asks. These also hold if it misheard, or has forgotten.
  never_told:
    polite: [ごめんなさい、私はまだ知らないんです。, すみません、まだ私の記憶にないんです。]
    casual: [ごめんね、私はまだ知らないんだ。, ごめん、まだ私の記憶にないんだ。]
  never_told_here:  # In a group, where it keeps to itself what it was told alone.
    polite: 皆さんとのお話では、まだうかがっていないと思います。
    casual: みんなとの話では、まだ聞いていないと思うよ。
  tell_name: {polite: お名前を、教えていただけますか？, casual: 名前を、教えてくれる？}
  tell_of: {polite: "{of}のお名前は、何というんですか？", casual: "{of}の名前は、何ていうの？"}
  tell_kin: {polite: その方のお名前は、何というんですか？, casual: その人の名前は、何ていうの？}
  tell_pet: {polite: その子のお名前は、何というんですか？, casual: その子の名前は、何ていうの？}
  tell_home: {polite: ご出身は、どちらですか？, casual: 出身は、どこ？}
  tell_work: {polite: どんなお仕事をされてきたんですか？, casual: どんな仕事をしてきたの？}
  tell_like: {polite: どんなものがお好きですか？, casual: どんなものが好き？}
  tell_dislike: {polite: どんなものが苦手ですか？, casual: どんなものが苦手？}
  tell_plan: {polite: どんなご予定があるんですか？, casual: どんな予定があるの？}
  tell_years: {polite: よかったら、おいくつか教えていただけますか？, casual: よかったら、いくつか教えてくれる？}

  forgot_some:
    polite: [わかりました。そのお話は、忘れますね。, はい、そのことは、もう覚えておきません。]
    casual: [わかった。その話は、忘れるね。, うん、そのことは、もう覚えておかないよ。]
  forget_rest:
    polite: ほかのことも、全部忘れたほうがいいですか？
    casual: ほかのことも、全部忘れたほうがいい？
  forget_no_more:
    polite: わかりました。ほかのことは、覚えておきますね。
    casual: わかった。ほかのことは、覚えておくね。
  forgot_all:
    polite: わかりました。私が覚えていたことは、全部忘れました。
    casual: わかった。私が覚えていたことは、全部忘れたよ。

  # A plan may be a trip or an operation, over or still to come, and a pet may be long dead. Each line holds for all.
  bring_up_plan:
    polite: ["そういえば、{value}のお話がありましたね。何か準備はされるんですか？", "先ほどの{value}のこと、もう少し聞かせてもらえますか？"]
    casual: ["そういえば、{value}の話があったね。何か準備はするの？", "さっきの{value}のこと、もう少し聞かせてくれる？"]
  bring_up_old_plan:
    polite: ["この間の{value}のお話は、その後いかがですか？", "この間うかがった{value}のことは、その後どうなりましたか？"]
    casual: ["この間の{value}の話は、その後どう？", "この間聞いた{value}のことは、その後どうなった？"]
  bring_up_pet:
    polite: ["そういえば、{value}のお話を、また聞かせてもらえますか？", "{value}のことを思い出していました。どんなところが、いちばんかわいいですか？"]
    casual: ["そういえば、{value}の話を、また聞かせてくれる？", "{value}のことを思い出していたよ。どんなところが、いちばんかわいい？"]
  bring_up_hobby:
    polite: ["そういえば、{value}のほうは、最近いかがですか？", "{value}のお話がありましたね。どんなところが楽しいですか？"]
    casual: ["そういえば、{value}のほうは、最近どう？", "{value}の話があったね。どんなところが楽しい？"]

words:
  and: [と]
  years: [歳]
  # Words that hold one of these mean the same creature. `people` does the same for relatives.
  dog: [犬, わんちゃん, ワンちゃん, わんこ, ワンコ, トイプー, プードル, チワワ, ダックス, コーギー, ポメラニアン, レトリバー]
  cat: [猫, にゃんこ, ニャンコ]
  friend: [友達, 友だち, 友人, 親友]
  particular: [長男, 次男, 長女, 次女, 柴犬, トイプー, チワワ, ダックス, コーギー, ポメラニアン, レトリバー, 三毛猫, 黒猫]  # No two of these are the same.
  any_pet: [ペット]
  # What a request to forget is about. Without any of these, it is the last story.
  everything: [全部, ぜんぶ, すべて, 全て, 何もかも, リセット, 私のこと, わたしのこと, わしのこと, 僕のこと, ぼくのこと, 俺のこと, 私の記録, 私のデータ]
  about_name: [名前, なまえ]
  about_home: [出身, ふるさと]
  about_lives: [住所, 住まい]
  about_work: [仕事]
  about_plan: [予定]
  about_years: [年齢, 歳]

people: {甥っ子: 甥御さん, 姪っ子: 姪御さん, 婿: お婿さん}
