// The participant page: choose a name, then type or talk.

import { $, element, kept, onSubmit, Recent, runningList } from "./dom.js";
import { label, nameOf } from "./language.js";
import { openOutbox } from "./outbox.js";
import { openPage } from "./page.js";
import { startPushToTalk } from "./push-to-talk.js";

const link = openPage("participant");
const addToFeed = runningList($("feed"));
const turns = new Recent();
let name = null;
let lastReply = null;
let confider = null; // Whose private turn the next reply answers.
let unsent = [];

/** The phone may be passing to the next person, so all that was for the last one alone goes. */
function setName(chosen) {
  if (name) $("text").value = "";
  name = chosen;
  $("feed").querySelectorAll("[data-private]").forEach((item) => item.remove());
  $("your-turn").hidden = true;
  showUnsent();
  kept.set("name", name);
  $("naming").hidden = Boolean(name);
  $("talking").hidden = $("me").hidden = !name;
  $("me").textContent = name;
}

function bubble(kind, who, text, note) {
  const words = element("p", { lang: "ja" }, text);
  return element("li", { className: kind }, who && element("b", {}, who), words, note && label(note, "small"));
}

function turnBubble({ speaker, text, private: isPrivate }) {
  return speaker === name ? bubble("own", null, text, isPrivate && "private") : bubble("other", nameOf(speaker), text);
}

/** An item with an `owner` is shown only while this phone has that name. */
function show(item, owner = null) {
  if (owner !== null && owner !== name) return;
  item.toggleAttribute("data-private", owner !== null);
  $("nothing-yet").hidden = true;
  addToFeed(item);
}

function showUnsent() {
  const own = unsent.filter(({ speaker }) => speaker === name);
  $("unsent").replaceChildren(...own.map(({ text }) => bubble("own", null, text, "sending")));
}

const say = openOutbox(
  link,
  (waiting) => {
    unsent = waiting;
    showUnsent();
  },
  (utterance, outcome) => {
    const { speaker, text, isShown } = utterance;
    if (outcome.type === "reply" && (outcome.care || !isShown)) confider = speaker;
    if (outcome.type !== "error" && !isShown) {
      show(turnBubble(utterance), speaker); // Its transcript came while this page was away, and may have been private.
    } else if (outcome.type === "error" && speaker === name) {
      $("text").value = [text, $("text").value].filter(Boolean).join("\n");
    }
  },
);

link.on("transcript", (turn) => {
  const [earlier, item] = [turns.get(turn.id), turnBubble(turn)];
  if (earlier?.text !== turn.text) {
    confider = turn.private ? turn.speaker : null;
    show(item, confider);
  } else {
    item.toggleAttribute("data-private", turn.private);
    earlier.item.replaceWith(item);
  }
  turns.set(turn.id, { text: turn.text, item });
  if (turn.speaker === name) $("your-turn").hidden = true;
});

link.on("reply", (reply) => {
  // A retry can be answered with a line that has just been heard.
  if (lastReply?.id === reply.id && lastReply.in_reply_to && lastReply.in_reply_to === reply.in_reply_to) return;
  lastReply = reply;
  $("your-turn").hidden = !(name && reply.addressee === name && reply.speech.endsWith("？"));
  show(bubble("robot", label("robot"), reply.text), confider ?? (reply.care ? name : null));
  confider = null;
});

link.on("silence", () => (confider = null));

link.on("state", ({ shares }) => {
  const names = Object.keys(shares).filter(Boolean);
  if (names.join("\n") === [...$("names").children].map((button) => button.textContent).join("\n")) return;
  $("names").replaceChildren(
    ...names.map((known) => element("button", { type: "button", lang: "ja", onclick: () => setName(known) }, known)),
  );
});

link.on("status", () => turns.clear()); // A restarted server numbers its turns anew.

onSubmit($("naming"), () => setName($("name").value.replace(/\p{Cc}/gu, " ").trim() || null));
onSubmit($("compose"), () => {
  const text = $("text").value.trim();
  $("text").value = "";
  if (text) say(name, text);
  $("feed").scrollTop = $("feed").scrollHeight;
});
$("me").onclick = () => setName(null);
setName(kept.get("name"));
startPushToTalk(link, () => name);
