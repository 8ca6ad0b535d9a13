// The operator's console.

import { $, element, onSubmit } from "./dom.js";
import { label, nameOf, setWord } from "./language.js";
import { onInvitation, openPage } from "./page.js";
import { showTalk } from "./talk-list.js";

const link = openPage("operator");
const command = (action, about = {}) => link.send({ type: "command", action, ...about });
const button = (action, about, className = "") =>
  label(action, "button", { type: "button", className, onclick: () => command(action, about) });

/** Keeps the elements whose key is unchanged, so that a button is not replaced under a finger. */
function showEach(list, items, keyOf, build) {
  const old = new Map([...list.children].map((node) => [node.dataset.key, node]));
  const nodes = items.map((item) => old.get(keyOf(item)) ?? build(item));
  for (const node of old.values()) if (!nodes.includes(node)) node.remove();
  nodes.forEach((node, index) => {
    node.dataset.key = keyOf(items[index]);
    if (list.children[index] !== node) list.insertBefore(node, list.children[index] ?? null);
  });
  return nodes;
}

function alertItem({ id, care, speaker, text, time }) {
  const when = element("time", {}, new Date(1000 * time).toLocaleTimeString([], { timeStyle: "short" }));
  const heading = element("h2", {}, label(care), nameOf(speaker), when);
  return element("li", {}, element("div", {}, heading, element("p", { lang: "ja" }, text)), button("acknowledge", { id }));
}

function proposalItem({ id, text }) {
  const choice = element("div", { className: "pair" }, button("approve", { id }, "main"), button("reject", { id }));
  return element("div", { className: "card" }, label("proposal", "h2"), element("p", { lang: "ja" }, text), choice);
}

function personItem(speaker) {
  const bar = element("span", { className: "bar" }, element("span"));
  const share = element("span", { className: "share" });
  return element("li", {}, element("b", {}, nameOf(speaker)), bar, share, speaker && button("call", { speaker }));
}

link.on("state", (state) => {
  const names = Object.keys(state.shares);
  setWord($("running"), state.paused ? "paused" : "running").dataset.paused = state.paused;
  setWord($("condition"), state.condition).hidden = false;
  $("approve-first").checked = state.needs_approval;
  showEach($("alerts"), state.alerts, JSON.stringify, alertItem);
  showEach($("proposal"), state.proposal ? [state.proposal] : [], JSON.stringify, proposalItem);
  showEach($("people"), names, String, personItem).forEach((item, index) => {
    item.style.setProperty("--share", state.shares[names[index]]);
    item.querySelector(".share").textContent = `${Math.round(100 * state.shares[names[index]])}%`;
  });
  $("nobody-yet").hidden = names.length > 0;
  $("recording-fault").hidden = !state.recording_fault;
  if ($("recording-cause").textContent !== (state.recording_fault ?? "")) {
    $("recording-cause").textContent = state.recording_fault; // Each rewrite would be read aloud again.
  }
  const worst = state.alerts.at(-1)?.care ?? (state.recording_fault && "not_recording");
  setWord(document.querySelector("title"), worst || "operator_title"); // Seen from another tab.
});

link.on("status", (status) => ($("console").disabled = status !== "online"));

onInvitation(link, ({ stage }) => {
  $("open-stage").hidden = false;
  $("open-stage").onclick = () => open(stage, "_blank", "noopener"); // An opener would lend it this tab's storage.
});

$("start").onclick = () => command("start");
$("stop").onclick = () => command("stop");
$("next-topic").onclick = () => command("next_topic");
$("approve-first").onchange = ({ target }) => command(target.checked ? "require_approval" : "speak_freely");
onSubmit($("say"), () => {
  const text = $("line").value.trim();
  if (text && command("say", { text })) $("line").value = "";
});
showTalk(link, (id, speaker) => command("correct_speaker", { id, speaker }));
