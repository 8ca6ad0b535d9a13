// The operator's console.

import { showAlerts } from "./alerts.js";
import { $, element, onSubmit, showEach } from "./dom.js";
import { label, nameOf, setWord } from "./language.js";
import { onInvitation, openPage } from "./page.js";
import { showTalk } from "./talk-list.js";

const link = openPage("operator");
const command = (action, about = {}) => link.send({ type: "command", action, ...about });
const button = (action, about, className = "") =>
  label(action, "button", { type: "button", className, onclick: () => command(action, about) });

function proposalItem({ id, text }) {
  const choice = element("div", { className: "pair" }, button("approve", { id }, "main"), button("reject", { id }));
  return element("div", { className: "card" }, label("proposal", "h2"), element("p", { lang: "ja" }, text), choice);
}

function personItem(speaker) {
  const bar = element("span", { className: "bar" }, element("span"));
  const share = element("span", { className: "share" });
  const buttons = [speaker && button("call", { speaker }), button("end_confidence", { speaker }, "confiding")];
  return element("li", {}, element("b", {}, nameOf(speaker)), bar, share, ...buttons);
}

link.on("state", (state) => {
  const names = Object.keys(state.shares);
  setWord($("running"), state.paused ? "paused" : "running").dataset.paused = state.paused;
  setWord($("condition"), state.condition).hidden = false;
  $("approve-first").checked = state.needs_approval;
  showEach($("proposal"), state.proposal ? [state.proposal] : [], JSON.stringify, proposalItem);
  showEach($("people"), names, String, personItem).forEach((item, index) => {
    item.style.setProperty("--share", state.shares[names[index]]);
    item.querySelector(".confiding").hidden = !state.confiding.includes(names[index]);
    item.querySelector(".share").textContent = `${Math.round(100 * state.shares[names[index]])}%`;
  });
  $("nobody-yet").hidden = names.length > 0;
  $("recording-fault").hidden = !state.recording_fault;
  if ($("recording-cause").textContent !== (state.recording_fault ?? "")) {
    $("recording-cause").textContent = state.recording_fault; // Each rewrite would be read aloud again.
  }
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
showAlerts(link, (id) => command("acknowledge", { id }));
showTalk(link, (id, speaker) => command("correct_speaker", { id, speaker }));
