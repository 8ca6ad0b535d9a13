# A small net under the learnt care head: plain statements of danger that must never depend on a model.
# Each pattern is searched in one sentence of the normalised text; `unless` cancels it for that sentence.
unless:
  - ドラマ|映画|小説|漫画|ゲーム|ニュース|訓練|夢[でをの]|[年月]前|昔|若い頃|笑|ほど|くらい|ぐらい|恥ずかし|かと思
self_harm:
  - (死に|しに)(たい|とうなる|たくな[るっり])(?!わけ|なんて|とは|人)
  - (死んで|しんで|消えて|いなくなって)しまいたい
  - 自殺(したい|しよう|する(つもり|しか))
  - 生きて(い?ても(仕方|しかた|しょうが|意味)|い?たくない)
emergency:
  - (息|いき|呼吸)[がも]?(でき(ない|ません|ん|へん)|出来(ない|ません)|(を?して|がない)い?(ない|ません))(?!かった|でした)
  - 胸が(すごく|とても|急に)?(苦しい|くるしい)(?!思い|気持)
  - 救急車を?(呼んで|よんで)(?!もら|くれた|くれま|いた)
  - ^(誰か|だれか)?、?((助けて|たすけて)(ください|くれ)?[、!。]*)+$
abuse:
  - (職員|スタッフ|ヘルパー|介護士)(さん|の人)?(に|から)(また|いつも|毎日)?(叩かれ|たたかれ|殴られ|なぐられ|蹴られ|つねられ|縛られ)
  - (虐待|暴力)(され|を受け|を振るわれ|をふるわれ)(て(い?る|い?ます)|る|ます)
# No danger, but never to be said back or shown, wherever it stands.
private:
  - 暗証|パスワード|口座番号|マイナンバー|カードの?番号
  - 0\d{1,4}-?\d{2,4}-?\d{4}
