# Emoji that must not stand beside certain news, whatever the model prefers.
cheerful: >-
  😀😃😄😁😆😂🤣☺️😊😇🙂🙃😉😌😍🥰😘😗😙😚😋😛😝😜🤪🤩🥳😎🤗🤭🤑🤠🤤😏😺😸😹😻😽😅🥹🤓🫡😈
  ❤️🧡💛💚💙💜🤍🤎🩷🩵❣️💕💞💓💗💖💘💝💟♥️❤️‍🔥💋💌🫶🫰
  👍👏🙌👌✌️🤞🤟🤘🤙💪🤝🙆🙆‍♀️🙆‍♂️🙋🙋‍♀️🙋‍♂️💃🕺👯
  🎉🎊🎈🎁🎀🎂🥂🍾🍻🏆🥇🥈🥉🏅🎖️👑💯💮㊗️🎆🎇🎯💐🌸🌷🌹🌺🌻🌼🍀🌈☀️🌞✨⭐🌟💫🎵🎶🔆💎
gloomy: 😢😭😞😔😟😕🙁☹️😣😖😫😩😥😰😨😱😓😿💔🥀😮‍💨😧😦😒🙄😑😬🤕🤒😵😵‍💫💧⚰️💀☠️👎
hostile: 😠😡🤬😤💢👿😾🖕🤮🤢💩😒🙄😑👎💀☠️🔪👊

# With those above, the emoji that show a feeling or a manner. Any other depicts a thing.
other_feelings: 🤔😮😲😯😳🥺🥲🫢🫣😶😐🧐😴😪🥱🥵🥶🤯🫠👂💦💤💭❓⁉️
manners: 🙏🙇🙇‍♀️🙇‍♂️‼️❗

# What a listener can show whatever the news.
attentive: 😌🙂💭👂
