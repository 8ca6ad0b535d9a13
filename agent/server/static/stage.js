// The stage: the last turn, what the robot made of it, and its answer.

import { $, marked, Recent } from "./dom.js";
import { express, lookAt, perform } from "./face.js";
import { nameOf, setWord } from "./language.js";
import { onInvitation, openPage } from "./page.js";
import { colourOf, highlight, seatOf, showShares } from "./seats.js";
import { startVoice } from "./voice.js";

// The screen gives away no more than the study condition lets the robot say.
const WITH_REASON = ["emotion_and_reason", "full"];
const WITH_EMOTION = ["emotion", ...WITH_REASON];
const NEGATIVE = ["sadness", "anger", "fear", "disgust"];
const NOT_TURNS = ["backchannel", "noise"];
const FITS = [1, 0.95, 0.9, 0.85, 0.8, 0.75, 0.7, 0.65, 0.6];

const link = openPage("stage");
const isDemo = new URLSearchParams(location.search).has("demo");
const seen = new Recent();
let condition = null;
let shown = null; // The last turn.
let isAnswered = false;
let replyId = null;
let attended; // A name; null for someone without one; undefined for everyone.

/** Shrinks long text until it fits. What is still too long scrolls, starting at its cause. */
function fit() {
  for (const node of document.querySelectorAll(".fitted")) {
    const fitsAt = (size) => {
      node.style.setProperty("--fit", size);
      return node.scrollHeight <= node.clientHeight + 2;
    };
    // Each try lays the text out again, which is slow for a long story, so the two ends come first.
    if (!fitsAt(FITS[0]) && fitsAt(FITS.at(-1))) FITS.slice(1).some(fitsAt);
    node.scrollTop = (node.querySelector("mark")?.offsetTop ?? 0) - node.clientHeight / 3;
  }
}

function attend(name) {
  attended = name;
  const seat = name === undefined ? undefined : seatOf(name);
  highlight(seat);
  lookAt(seat);
}

function showInvitation(isShown) {
  $("invitation").hidden = !isShown;
  $("invite").ariaPressed = isShown;
}

/** Of a turn or of a reply. A loss is given no label. Returns the feeling and the reason, where they are shown. */
function showFeeling({ emotion, score, reason, care }) {
  const feeling = WITH_EMOTION.includes(condition) && score !== null && !care ? emotion : "";
  const why = (feeling && WITH_REASON.includes(condition) && reason) || "";
  document.querySelector("main").dataset.emotion = feeling;
  $("understanding").hidden = !feeling;
  setWord($("emotion"), feeling);
  $("score").textContent = feeling && `${Math.round(100 * score)}%`;
  $("why").hidden = !why;
  $("reason").textContent = why;
  return { feeling, why };
}

function showSpeaker(name) {
  $("speaker").replaceChildren(nameOf(name));
  $("speaker").style.setProperty("--person", colourOf(name));
}

link.on("transcript", (turn) => {
  const isCorrection = seen.get(turn.id) === turn.text;
  seen.set(turn.id, turn.text);
  if (isCorrection && turn.id === shown?.id) showSpeaker(turn.speaker);
  if (isCorrection || turn.private || NOT_TURNS.includes(turn.act)) return;
  if (!shown) showInvitation(false);
  [shown, isAnswered] = [turn, false];
  const { feeling, why } = showFeeling(turn);
  $("welcome").hidden = true;
  $("turn").hidden = false;
  showSpeaker(turn.speaker);
  $("words").replaceChildren(...marked(turn.text, why ? turn.cause : []));
  $("caption").textContent = "";
  express(turn.care ? "calm" : NEGATIVE.includes(feeling) ? "concerned" : "neutral");
  attend(turn.speaker);
  fit();
});

link.on("reply", (reply) => {
  // A new topic, or the answer to a private turn, must not seem to be about the words on the screen.
  if (shown) $("turn").hidden = reply.score === null && (isAnswered || shown.score !== null);
  [replyId, isAnswered] = [reply.id, true];
  showFeeling(reply);
  $("caption").textContent = reply.text;
  express(reply.expression);
  perform(reply.gesture);
  attend(reply.addressee ?? undefined);
  fit();
});

link.on("nod", ({ speaker }) => {
  attend(speaker);
  perform("nod");
});

link.on("stop", ({ id }) => {
  if (id !== replyId) return;
  $("caption").textContent = "";
  express("neutral");
});

link.on("state", (state) => {
  condition = state.condition;
  $("paused").hidden = !state.paused;
  showShares(state.shares);
  attend(attended); // A newcomer's seat appears only now.
});

link.on("status", () => seen.clear()); // A restarted server numbers its turns anew.

onInvitation(link, ({ join, qr, problem }) => {
  $("qr").hidden = !qr;
  if (qr) $("qr").src = qr;
  setWord($("how-to-join"), problem ?? "scan");
  $("join-here").hidden = Boolean(qr);
  $("join-here").onclick = () => open(join, "_blank", "noopener");
  if (!shown && !isDemo) showInvitation(true);
});

$("invite").onclick = () => showInvitation($("invitation").hidden);
$("full-screen").hidden = !document.fullscreenEnabled;
$("full-screen").onclick = () =>
  document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen();
new ResizeObserver(fit).observe(document.querySelector("main"));
startVoice(link);
if (isDemo) import("./demo.js").then(({ follow }) => follow(link, fit));
