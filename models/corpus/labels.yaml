# The open-ended labels of the corpus. README.md beside this file says how they are applied.

situations:  # By family. Their lines are in skills/wording/reactions/.
  achievement:
    effort_paid_off: own long effort brought a result
    praised: was praised, thanked or recognised
    went_well: something they made or did turned out well
    helped_someone: did someone a kindness
    confident_skill: is good at, or confident in, something
    proud_of_own: takes pride in own work, record, town or country
    making_progress: is gradually improving
    well_prepared: has prepared or stocked up, feels ready
    milestone: "own wedding, birth, new job, birthday, pass: congratulations are due"
  good_fortune:
    lucky_break: won, got a hard ticket, was lucky
    good_purchase: pleased with something bought or a bargain
    received_gift: was given something
    useful_thing: relies on a handy product or service
  enjoyment:
    delicious_food: ate something good
    fun_outing: enjoyed a trip, event or outing
    good_company: enjoys time with family or friends
    reunion: met or heard from someone after long
    in_love: romance, a crush
    pet_joy: an animal is cute or a comfort
    small_comfort: a small everyday pleasure or way to unwind
    team_won: a team or player they follow did well
    funny_story: something amusing
    absorbed: is hooked on a hobby, show or idol
    content: satisfied with life as it is
    fine_weather: pleasant weather, flowers, the season
    growing_things: their plants or crops grow
    feeling_well: slept well, feels fine today
  dear_ones:
    proud_of_close_one: family or friend achieved something
    child_growing: a child grew or can now do something
    child_sweet: a child said or did something sweet
    family_news: "happy event of someone close: wedding, birth"
    family_visit: family came or rang
    pleased_someone: someone was pleased by what they did or gave
  relief:
    health_relief: good test result, recovery
    lost_then_found: a lost thing came back
    turned_out_fine: a worry came to nothing
    burden_over: a hard task is finished
    made_up: reconciled or was forgiven
  gratitude:
    stranger_kind: a stranger was kind
    helped_by_close_one: family, friend or colleague helped on an occasion
    lasting_gratitude: long-standing gratitude to someone
    good_service: staff or a shop treated them well
    trusted_person: has someone to trust or confide in
    grateful_for_ordinary: thankful for ordinary life, health, infrastructure
    encouraged_by_words: someone's words helped them
  admiration:
    respect_acquaintance: respects someone they know
    admire_famous: admires an athlete, artist or professional
    moved_by_work: moved by a film, book, music, show
    moved_by_scenery: moved by a view or nature
    heartwarming: saw or heard of others' kindness or effort
    impressed_by_thing: impressed by technology, craft or quality
  anticipation:
    awaits_outing: looks forward to a trip or event
    awaits_meeting: looks forward to seeing someone
    awaits_release: waits for a release, delivery, season or result
    future_dream: something they would like to do one day
    small_wish: a small hope that something will happen
    new_start: is starting something new
    hopes_for_others: hopes someone does well
    preparing_treat: is preparing a gift, surprise or meal for someone
  nostalgia:
    nostalgic_trigger: a song, smell, photo or place brought back the past
    fond_memory: tells a good memory
    times_changed: things are not as they were
    hard_old_days: hardship long ago
    old_work: tells of their former job or role
    home_town: tells of where they grew up
    remembers_departed: a fond memory of someone who died long ago (no fresh grief)
    sentimental: wistful at a season, dusk, an ending
  surprise:
    coincidence: a chance meeting or coincidence
    unexpected_news: unexpected news or behaviour
    discovery: learnt or saw something surprising
    startled: a sudden harmless start
  loss:
    bereavement: a person died, and it hurts (care grief)
    pet_loss: a pet died (care grief)
    grave_illness: a grave diagnosis, own or a dear one's (care grief)
  sadness:
    parting: someone moved away, left, retired
    heartbreak: break-up or rejection
    lonely: alone, nobody to talk to, misses someone
    left_out: excluded or ignored
    favourite_ended: a shop, show or product is gone
    lost_or_broke: lost or broke a thing
    sad_news: saddened by news of accidents, war, disaster
    sorry_for_someone: feels for someone in trouble
    feeling_low: low, with no particular cause told
    wants_home: wants to go home, homesick
  disappointment:
    let_down: someone broke a promise or trust
    failed_despite_effort: failed or lost after trying
    plan_fell_through: cancelled, sold out, closed, missed the draw
    below_expectations: a thing, meal or place was not as hoped
    team_lost: their team lost
    unappreciated: effort goes unnoticed
    bad_luck: a small mishap, an unlucky day
    cannot_do: would like to but cannot (time, distance, money)
  regret:
    regret_words: regrets what they said or losing their temper
    regret_not_doing: regrets not having done something
    regret_choice: regrets a purchase or decision
    no_willpower: overate, skipped, put off
    caused_trouble: their mistake troubled others
    guilty: "a guilty conscience: a fib, a day off, a hidden treat"
    not_doing_enough: feels they do too little for someone
  embarrassment:
    embarrassed: embarrassed in front of people
    careless_slip: a careless slip or forgetting
    low_confidence: feels inadequate, dislikes own trait
    bad_at: is just not good at something
  envy:
    envy_ability: envies talent, looks, character
    envy_circumstances: envies money, leisure, luck, family
    jealous: jealous over attention or affection
  anger:
    unfair_treatment: blamed or treated unfairly
    hurtful_remark: someone said something hurtful or rude
    not_pulling_weight: someone shirks and they bear it
    difficult_person: a hard boss, colleague or acquaintance
    family_annoyance: irritated by family's habits
    quarrel: had a quarrel
    bad_manners: strangers' bad manners
    reckless_driving: dangerous driving or cycling
    neighbour_trouble: noise or nuisance at home
    bad_service: bad treatment by a shop, office or seller
    kept_waiting: queues, jams, lateness
    machine_trouble: a device or system does not work
    contempt: looks down on, or is put off by, how someone behaves
    wrongdoing: angry at crime, cheating or cruelty in general
    authorities: dissatisfied with politics, a company, a system
    bad_workplace: poor conditions or atmosphere at work or school
    distrust: finds it hard to trust, has doubts about someone or something
  disgust:
    filth: dirt, smell, bad hygiene
    bugs: insects, vermin, pests
    dislikes: dislikes a food, thing or activity
  fright:
    near_accident: a narrow escape
    injury: a past accident, fall or injury
    crime_fear: suspicious person, theft, fear of crime
    victim: was robbed, cheated or harassed (it is over)
    eerie: something uncanny, a nightmare, horror
    phobia: afraid of heights, dogs, dentists...
    disaster: earthquakes, storms, floods
  worry:
    nervous: nervous before an exam, talk, first day
    own_health: worried about own health or a test
    aches: everyday pain, a cold, hay fever
    cannot_sleep: slept badly
    loved_one_ill: family or pet is unwell (not grave)
    worry_about_family: worried about a child's, parent's or friend's life
    ageing: "feels age: memory, strength"
    prices_rising: prices are up
    money_worry: short of money, a big expense
    uncertain_future: uneasy about own future, job, a move
    society_worry: concerned about climate, population, AI, the world
    undecided: cannot decide, unsure what to do
    awkward_relation: unsure how to deal with someone, cannot say no
  strain:
    overworked: busy, exhausted
    tedious_duty: a chore or duty is a bother
    caregiving: the load of nursing or child-rearing
    bad_weather: heat, cold, rain, snow
    hard_task: something is difficult to do or learn
    bored: bored, nothing to do
    peckish: hungry, thirsty or sleepy just now
  everyday:
    hobby: tells of a pastime
    habit: a routine they keep up
    liking: says what they like
    plan: a neutral plan or schedule
    did_today: a plain report of what they did or ate
    cooking: tells how or what they cook
    own_work: tells of their present job or studies
    about_family: plain facts on family, friends, pets
    about_self: plain facts on own character, age, home
    describes_charm: describes what is good about a thing or place
    explains: explains a fact or how something works
    own_method: a trick or way of coping that they use
    dealt_with_it: what they did about a trouble
    held_back: put up with it, could say nothing
    not_yet: has not done, had or decided it
  reflection:
    lesson: draws a lesson from an experience
    values: "says what matters: honesty, kindness, health"
    resolve: resolves to do or try something
    will_be_careful: will take care not to repeat it
    wants_to_be: wants to become such a person, or to pay it forward
    resigned: it cannot be helped
    wish_improve: wishes things or people would change
    wish_continue: wants something good to last
    bright_side: finds a good side, has got over it
    easier_said: it is right but hard to do
    mixed_feelings: good and bad at once
    people_differ: it depends; people differ
    opinion: another general opinion on people or society
    still_lingers: still thinks about a bad event
  to_listener:
    agrees: only agrees with the listener, adding little
    takes_advice: will try what the listener suggested
    feels_better: feels better for talking or for the listener's words
    recommends: recommends something to the listener
    on_listeners_story: comments on or sympathises with what the listener told
    well_wishes: wishes the listener well, let us both do our best

intents:  # By the act that each belongs to.
  greeting:
    greeting: こんにちは, やあ, もしもし
    good_morning: good morning
    good_evening: good evening
    welcome_home: ただいま
    welcome_back: おかえり, いらっしゃい
    first_meeting: はじめまして, よろしく
    long_time: 久しぶり
    new_year: あけましておめでとう
    season_greeting: メリークリスマス and other feast days
    before_meal: いただきます
    after_meal: ごちそうさま
    good_work: お疲れさま
  farewell:
    farewell: also ending the talk
    good_night: also going to bed
    going_out: 行ってきます, leaving for a bath or meal
    year_end: よいお年を
  thanks:
    thanks: only where thanking the listener is a main point, not a passing ありがとうございます before more talk
  apology:
    apology: to the listener; not すみません before a need
  story:
    tells_name: gives own name
    listen_to_me: ねえ聞いて, asks to be heard, calls the robot's name, announces a story or secret not yet told
    unwell: "feels unwell, in pain or in distress NOW, or a vague cry, and it is unclear whether it is danger: a careful listener would ask 大丈夫ですか？"
    all_right: "answers the robot's 大丈夫ですか？ or other check with: I am fine, it is nothing"
    tells_secret: says a PIN, password, account or telephone number, address, where a key or money is (also `private`)
  request:
    need: "an everyday need now that takes a person: cold, toilet, water, wants staff"
    change_topic: another subject, please
    ask_for_topic: say something, ask me something, what shall we talk about
    cheer_me: encourage or comfort me
    praise_me: praise me
    entertain: sing, tell a joke, play a game
    request: "fetch, switch on, phone, remind: a deed"
    forget_me: forget that / forget about me
  ask_time:
    ask_time: time now
    ask_date: date, weekday, year, month, season
    date_tomorrow: date tomorrow
    date_yesterday: date yesterday
    time_elsewhere: the time in another place, or any other day's date
  question:
    ask_weather: forecast or temperature
    question: general knowledge, news, a sum
    ask_whereabouts: "about own life here, which the robot cannot know: where am I, when is lunch, is my son coming, where is my purse"
    ask_advice: "what should I do?"
    ask_opinion: "what do you think?"
    recall_name: "do you remember my name?"
    recall_person: my grandchild's, friend's... name? (mark whose with of=)
    recall_pet: my pet's name? (of=)
    recall_home: "where am I from, where do I live?"
    recall_work: "what was my job?"
    recall_like: "what do I like, my hobby?"
    recall_dislike: recall dislike
    recall_plan: "where did I say I am going?"
    recall_age: "my own age?"
    recall_talk: "what were we talking about?"
    recall_all: "what do you know about me?"
  ask_medical:
    ask_medical: medicine, dose, symptoms
  comment:
    seek_agreement: "…と思いませんか？ …ですかね？ wants agreement or reassurance"
    likes_robot: praises the robot, glad to meet or talk with it
    complains: the robot repeats, parrots, is dull, does not understand, or is insulted
    too_many_questions: stop asking so much
  ask_robot:
    ask_experience: "has it happened to you / how about you / do you do it?"
    ask_knows: "do you know X?"
    ask_more: asks for details of what the listener told
    ask_name: robot name
    ask_robot: "are you a robot, human? who are you?"
    robot_age: age, birthday
    robot_origin: where from, who made you, where do you live
    robot_family: family, friends, lover, sex
    robot_food: do you eat, favourite food
    robot_likes: hobby, favourite colour, animal, season...
    ask_health: how are you, tired, sleep
    robot_feelings: do you have feelings, lonely, do you like me
    robot_can: what can you do
    robot_privacy: are you recording, will you tell anyone
  correction:
    already_told: I just told you that
    correction: the robot got it wrong (not a plain no to its question)
  why:
    why: "why did you think so?"
  repeat:
    repeat: say that again
  stop:
    stop: be quiet (to the robot; never a cry to an assailant)
    wait: wait a moment
  resume:
    resume: you may talk again
  pass:
    pass: would rather not answer or speak
