# Emoji that must not stand beside certain news, whatever the model prefers.
cheerful: >-
  😀😃😄😁😆😂🤣☺️😊😇🙂🙃😉😌😍🥰😘😗😙😚😋😛😝😜🤪🤩🥳😎🤗🤭🤑🤠🤤😏😺😸😹😻😽😅🥹🤓🫡😈
  ❤️🧡💛💚💙💜🤍🤎🩷🩵❣️💕💞💓💗💖💘💝💟♥️❤️‍🔥💋💌🫶🫰
  👍👏🙌👌✌️🤞🤟🤘🤙💪🤝🙆🙆‍♀️🙆‍♂️🙋🙋‍♀️🙋‍♂️💃🕺👯
  🎉🎊🎈🎁🎀🎂🥂🍾🍻🏆🥇🥈🥉🏅🎖️👑💯💮㊗️🎆🎇🎯💐🌸🌷🌹🌺🌻🌼🍀🌈☀️🌞✨⭐🌟💫🎵🎶🔆💎
gloomy: 😢😭😞😔😟😕🙁☹️😣😖😫😩😥😰😨😱😓😿💔🥀😮‍💨😧😦😒🙄😑😬🤕🤒😵😵‍💫💧⚰️💀☠️👎
tearful: 😂🤣🥹😹😅
hostile: 😠😡🤬😤💢👿😾🖕🤮🤢💩😒🙄😑👎💀☠️🔪👊

# With those above, the emoji that show a feeling or a manner. Any other depicts a thing.
other_feelings: 🤔😮😲😯😳🥺🥲🫢🫣😶😐🧐😴😪🥱🥵🥶🤯🫠👂💦💤💭❓⁉️
manners: 🙏🙇🙇‍♀️🙇‍♂️‼️❗

# All that a listener shows to a plain remark, to bad news, to a trouble, to a surprise, and when unsure.
attentive: 😌🙂💭👂
sympathy: 😢😞😔😥🥺💧
concern: 😟😥😔😣😓💦
surprise: 😲😮😳❗‼️
unsure: 💭👂
