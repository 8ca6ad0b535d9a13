# The demo's group. The people are made up.
participants:
  - {name: 田中, reading: たなか}
  - {name: 佐藤, reading: さとう}
  - {name: 鈴木, reading: すずき}
  - {name: 小林, reading: こばやし}
topics: [子どものころの遊び]
