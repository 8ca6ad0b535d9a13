// The stage: the last turn, what the robot made of it, and its answer.

import { $, marked } from "./dom.js";
import { express, lookAt, perform } from "./face.js";
import { nameOf, setWord } from "./language.js";
import { onInvitation, openPage } from "./page.js";
import { highlight, seatOf, showShares } from "./seats.js";
import { startVoice } from "./voice.js";

// The screen gives away no more than the study condition lets the robot say.
const WITH_REASON = ["emotion_and_reason", "full"];
const WITH_EMOTION = ["emotion", ...WITH_REASON];
const NOT_TURNS = ["backchannel", "noise"];
const SMALLEST_FIT = 0.55;

const link = openPage("stage");
const isDemo = new URLSearchParams(location.search).has("demo");
const seen = new Map();
let condition = null;
let turnId = null;
let replyId = null;
let attended; // A name; null for someone without one; undefined for everyone.

/** Shrinks long text until it fits. What is still too long scrolls, starting at its cause. */
function fit() {
  for (const node of document.querySelectorAll(".fitted")) {
    for (let size = 1; size >= SMALLEST_FIT; size -= 0.05) {
      node.style.setProperty("--fit", size);
      if (node.scrollHeight <= node.clientHeight + 2) break;
    }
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

function showTurn(turn) {
  const namesFeeling = WITH_EMOTION.includes(condition) && turn.score !== null && !turn.care;
  const givesReason = namesFeeling && WITH_REASON.includes(condition) && turn.reason;
  if (!turnId) showInvitation(false);
  turnId = turn.id;
  $("welcome").hidden = true;
  $("turn").hidden = false;
  $("speaker").replaceChildren(nameOf(turn.speaker));
  $("words").replaceChildren(...marked(turn.text, givesReason ? turn.cause : []));
  document.querySelector("main").dataset.emotion = namesFeeling ? turn.emotion : "";
  $("understanding").hidden = !namesFeeling;
  setWord($("emotion"), namesFeeling ? turn.emotion : "");
  $("score").textContent = namesFeeling ? `${Math.round(100 * turn.score)}%` : "";
  $("why").hidden = !givesReason;
  $("reason").textContent = givesReason ? turn.reason : "";
}

link.on("transcript", (turn) => {
  const isCorrection = seen.get(turn.id) === turn.text;
  seen.set(turn.id, turn.text);
  if (seen.size > 100) seen.delete(seen.keys().next().value);
  if (isCorrection && turn.id === turnId) $("speaker").replaceChildren(nameOf(turn.speaker));
  if (isCorrection || turn.private || NOT_TURNS.includes(turn.act)) return;
  showTurn(turn);
  $("caption").textContent = "";
  express("neutral");
  attend(turn.speaker);
  fit();
});

link.on("reply", (reply) => {
  replyId = reply.id;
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
  fit();
});

link.on("status", () => seen.clear()); // A restarted server numbers its turns anew.

onInvitation(link, ({ join, qr, problem }) => {
  $("qr").hidden = !qr;
  if (qr) $("qr").src = qr;
  setWord($("how-to-join"), problem ?? "scan");
  $("join-here").hidden = Boolean(qr);
  $("join-here").onclick = () => open(join, "_blank", "noopener");
  if (!turnId && !isDemo) showInvitation(true);
});

$("invite").onclick = () => showInvitation($("invitation").hidden);
$("full-screen").hidden = !document.fullscreenEnabled;
$("full-screen").onclick = () =>
  document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen();
addEventListener("resize", fit);
startVoice(link);
if (isDemo) import("./demo.js").then(({ follow }) => follow(link, fit));
