# Every setting, at its default. Kikite reads --config FILE, else ./config.yaml. Paths are relative to this file.

robot:
  name: キキテ              # In a group, saying this name addresses the robot.
  politeness: polite        # polite or casual
  lines: null               # A YAML file whose entries replace those of skills/lines.yaml.

seed: null                  # A number makes the choice of wording repeatable.

skills:                     # Asked in order, after care, which is always first. See docs/skills.md.
  - skills.repair.Repair
  - skills.small_talk.SmallTalk
  - skills.reason.Reason
  - skills.empathy.Empathy

emoji:
  enabled: true
  ratio: 0.04               # Emoji per character, on average over a conversation.
  allowed: []               # For a robot with a small font, such as "😊😢🎉". Empty allows all.

care:
  helpline: よりそいホットライン、0120-279-338でも、いつでも話を聞いてもらえます。  # Ends the line for self-harm.
  quiet_turns: 4            # How long the quiet tone lasts after a loss or a danger.

group: null                 # A group file: participants, topics, study condition. See docs/groups.md.

turns:
  end_of_turn_seconds: 1.2      # Silence that ends a spoken turn.
  continuing_seconds: 2.5       # The same after 〜て, 〜けど and the like.
  leave_to_others_seconds: 2.5  # In a group, how long people get to answer first.
  stale_seconds: 5.0            # A spoken or group turn is not answered later than this.
  mute_seconds: 120.0           # How long 静かにして lasts, unless the robot is spoken to.
  lull_seconds: 10.0            # Silence after which the robot brings something up in a group.
  invite_again_seconds: 180.0   # The least time between two invitations to one person.
  absent_seconds: 600.0         # Someone silent this long has left, unless the group file lists them.
  phantom_phrases: [ご視聴ありがとうございました, チャンネル登録, ご視聴いただき]  # Recognisers invent these from silence.

models:                     # Folders from `kikite train`; null is the bundled model. See docs/training.md.
  emotion: null
  summary: null
  emoji: null
  encoder: null             # A rebuilt adapter with all its heads.
  min_confidence: 0.5       # A feeling is named only if it is at least this likely.
  workers: null             # Model threads; null is one a core, up to 4.

server:
  host: 127.0.0.1           # Any other address needs a token.
  port: 8765
  token: null               # Once set, every client must give it.
  operator_token: null      # null makes a new one at each start, and prints it.
  host_names: []            # Names under which the server may be reached, besides localhost and IP addresses.

recording:
  enabled: false
  folder: recordings

limits:
  text_characters: 2000
  frame_bytes: 65536
  messages_per_second: 50       # For each connection.
  speakers_per_room: 32
  waiting_turns_per_room: 200   # Past this, an utterance is refused as `busy`.
  rooms: 1000
  idle_room_seconds: 1800.0     # A room with no client and no open alert is forgotten after this.
