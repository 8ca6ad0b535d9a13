# What the demo's people say (model-written). Nothing here is the robot's: it answers live.
# A line is [speaker, Japanese, English gloss]. After a scene's `talk`, everyone falls silent, and the talk goes on
# with the `answers` entry of whoever the robot then asks; if it asks nobody by name, with the first entry.
scenes:
  - talk:
      - [田中, 日曜日にね、孫の運動会を見に行ってきたの。, "On Sunday I went to watch my grandchild's sports day."]
      - [佐藤, 田中さん、お孫さんは何年生ですか？, "Tanaka-san, what year is your grandchild in?"]
      - [田中, もう三年生。早いものよねえ。, "Third year already. Time flies."]
      - [鈴木, お天気がよくて、よかったですね。, "How lucky that the weather was fine."]
      - [田中, そうなの。それでね、孫がかけっこで一等になったの。もう嬉しくて。, "It was. And then my grandchild came first in the race. I was so happy."]
    answers:
      小林:
        - [小林, うちの孫も走るのが好きでね。田中さん、写真は撮れましたか？, "Mine loves running too. Tanaka-san, did you get a photo?"]
        - [田中, それが、応援に夢中で忘れちゃって。, "Well, I was cheering so hard that I forgot."]
      鈴木:
        - [鈴木, 私はいつもびりでしたよ。田中さんも足が速かったんですか？, "I always came last. Were you a fast runner too, Tanaka-san?"]
        - [田中, まさか。誰に似たのかしらねえ。, "Hardly. I wonder who they take after."]
      佐藤:
        - [佐藤, 息子の運動会を思い出しますよ。田中さん、ご褒美はあげました？, "It reminds me of my son's sports days. Tanaka-san, was there a reward?"]
        - [田中, ええ、帰りにアイスをね。, "Yes, an ice cream on the way home."]
      田中:
        - [田中, 最後にふたりも抜いたのよ。, "Passed two others right at the end, you know."]
        - [小林, それはすごいですね。, "That's really something."]

  - talk:
      - [佐藤, いいなあ。うちはこのあいだ、さんざんでしたよ。, "Lucky you. I had a rotten time the other day."]
      - [田中, あら、佐藤さん、どうしたの？, "Oh, Sato-san, what happened?"]
      - [佐藤, 大事に育てたトマトが台風で全部だめになってね。がっかりですよ。, "The typhoon ruined all the tomatoes I'd nursed along. Such a let-down."]
    answers:
      鈴木:
        - [鈴木, 残念でしたねえ。佐藤さん、うちの苗を少しお分けしましょうか？, "What a shame. Sato-san, shall I give you some of my seedlings?"]
        - [佐藤, いいんですか。それは助かります。, "Would you? That would be a great help."]
      小林:
        - [小林, 私も去年やられました。佐藤さん、支柱を一緒に立て直しませんか？, "It happened to me last year. Sato-san, shall we put the stakes back up together?"]
        - [佐藤, ぜひお願いします。心強いなあ。, "Yes, please. That's a comfort."]
      田中:
        - [田中, あんなに手をかけてたのにね。佐藤さん、根っこは無事なの？, "After all your work. Sato-san, did the roots survive?"]
        - [佐藤, 何本かはね。もう少し様子を見てみます。, "A few. I'll wait and see."]
      佐藤:
        - [佐藤, あと三日で食べごろだったんですよ。, "Three more days and they'd have been ripe."]
        - [鈴木, それは残念でしたねえ。, "What a shame."]

  - talk:
      - [小林, 実はね、来月、娘と温泉に行くんです。今から楽しみで。, "Actually, next month I'm going to a hot spring with my daughter. I can't wait."]
    answers:
      鈴木:
        - [鈴木, 私も温泉は大好きです。小林さん、どちらへ行かれるの？, "I love hot springs too. Kobayashi-san, where are you going?"]
        - [小林, 草津です。四十年ぶりなんですよ。, "Kusatsu, for the first time in forty years."]
        - [鈴木, まあ、いいですねえ。, "Oh, how lovely."]
      佐藤:
        - [佐藤, 私も春に行きましたよ。小林さんは、どちらの温泉へ？, "I went in the spring myself. Which one are you going to, Kobayashi-san?"]
        - [小林, 草津です。四十年ぶりなんですよ。, "Kusatsu, for the first time in forty years."]
        - [佐藤, それはいいですねえ。, "How nice."]
      田中:
        - [田中, 親子で温泉なんて、いいわねえ。小林さん、何泊なさるの？, "A hot spring with your daughter, how nice. Kobayashi-san, how many nights?"]
        - [小林, 二泊です。ゆっくりしてきます。, "Two. We'll take it easy."]
        - [田中, うらやましいわあ。, "I envy you."]
      小林:
        - [小林, 草津なんです。娘が宿を取ってくれてね。, "It's Kusatsu. My daughter booked the inn."]
        - [鈴木, やさしい娘さんですね。, "What a kind daughter."]

  # Nobody says anything until the robot offers a topic. The first question meanwhile gets a pass.
  - after_lull: true
    talk:
      - [鈴木, 私は毎日、お手玉ばかりしていましたよ。, "I played with beanbags every single day."]
      - [小林, 私もです。鈴木さん、中身は小豆でした？, "So did I. Suzuki-san, were yours filled with adzuki beans?"]
      - [鈴木, そうそう、母が縫ってくれてね。, "That's right, my mother sewed them for me."]
      - [佐藤, 今度みんなでやってみましょうよ。, "Let's all have a go next time."]
      - [田中, キキテさん、今日はこのへんで。また来週ね。, "Kikite, that's all for today. See you next week."]

passes: [私はいいです。ほかの方、どうぞ。, "I'm fine. Someone else, please."]
