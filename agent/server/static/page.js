// What the three pages share: the token, the language, the header's badges and the notices.

import { $, element, kept, onSubmit } from "./dom.js";
import { label, setWord, switchLanguage, translate } from "./language.js";
import { Link } from "./link.js";
import { WORDS } from "./words.js";

const NOTICE_MS = 15000;
const notice = element("p", { id: "notice", role: "alert", hidden: true, onclick: () => (notice.hidden = true) });
let noticeTimer = null;

export function notify(key, detail) {
  notice.replaceChildren(label(key), detail ? element("small", { lang: "en" }, detail) : "");
  notice.hidden = false;
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => (notice.hidden = true), NOTICE_MS);
}

/** Moves a token out of the address, where a projector or a bookmark would show it. */
function takeToken() {
  const token = new URLSearchParams(location.hash.slice(1)).get("token");
  if (token) kept.set("token", token);
  history.replaceState(null, "", location.pathname + location.search);
}

function tokenDialog(role, connect) {
  const input = element("input", { type: "password", required: true, autocomplete: "off" });
  input.dataset.hint = "token";
  const wrong = label("token_wrong", "p", { className: "wrong" });
  const why = label(role === "operator" ? "operator_token_needed" : "token_needed", "p");
  const form = element("form", {}, label("token", "h2"), why, input, wrong, label("enter", "button", { className: "main" }));
  const dialog = element("dialog", { id: "token" }, form);
  onSubmit(form, () => {
    kept.set("token", input.value.trim());
    input.value = "";
    dialog.close();
    connect();
  });
  document.body.append(dialog);
  return (isAsked) => {
    wrong.hidden = !kept.get("token");
    if (isAsked) dialog.showModal();
    else dialog.close();
  };
}

/** Returns the link, which connects once the caller has added its listeners. */
export function openPage(role) {
  const link = new Link(role, new URLSearchParams(location.search).get("room") ?? "");
  const status = label("connecting", "p", { id: "status", role: "status" });
  const connect = () => {
    takeToken();
    link.hello.token = kept.get("token");
    link.status = "connecting";
    link.connect();
  };
  const askForToken = tokenDialog(role, connect);
  document.querySelector("header").after(status, notice);
  $("language").onclick = switchLanguage;
  link.on("status", (now) => {
    document.body.dataset.status = now;
    status.hidden = now === "online";
    setWord(status, now === "unauthorized" ? "token_wrong" : "offline");
    askForToken(now === "unauthorized");
  });
  link.on("state", (state) => {
    $("recording").hidden = !state.recording || Boolean(state.recording_fault);
    $("topic").hidden = !state.topic;
    $("topic").replaceChildren(label("topic", "small"), element("span", { lang: "ja" }, state.topic));
  });
  link.on("error", ({ code, message }) => notify(code in WORDS ? code : "refused", message));
  addEventListener("hashchange", connect); // A new token pasted into the same tab does not reload it.
  translate();
  queueMicrotask(connect);
  return link;
}

/** The addresses of the stage and the participant page, with a QR code or the reason why there is none. */
export function onInvitation(link, act) {
  link.on("status", async (status) => {
    if (status !== "online") return;
    const headers = { Authorization: `Bearer ${encodeURIComponent(link.hello.token ?? "")}` };
    const response = await fetch(`/invitation?${new URLSearchParams({ room: link.room })}`, { method: "POST", headers });
    if (response.ok) act(await response.json());
  });
}
