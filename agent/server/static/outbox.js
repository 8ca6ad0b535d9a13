// Utterances that have no outcome yet. They survive a lost connection or a reload, and go again under the same id.

import { kept, newId } from "./dom.js";

/** `changed` gets those that the room has not shown yet; `settled` gets an utterance and its outcome. */
export function openOutbox(link, changed, settled) {
  const key = `outbox ${link.room}`;
  let waiting = kept.get(key) ?? [];

  function save() {
    kept.set(key, waiting);
    changed(waiting.filter((utterance) => !utterance.isShown));
  }

  const send = ({ id, speaker, text }) => link.send({ type: "utterance", id, speaker, text });

  link.on("status", (status) => status === "online" && waiting.forEach(send));
  link.on("transcript", ({ speaker, text }) => {
    const own = waiting.find((u) => !u.isShown && u.speaker === speaker && u.text === text);
    if (own) own.isShown = true;
    save();
  });
  for (const type of ["reply", "silence", "error"]) {
    link.on(type, (outcome) => {
      const own = waiting.find(({ id }) => id === outcome.in_reply_to);
      if (!own) return;
      waiting = waiting.filter((utterance) => utterance !== own);
      save();
      settled(own, outcome);
    });
  }
  save();

  return (speaker, text) => {
    waiting.push({ id: newId(), speaker, text });
    save();
    if (link.status === "online") send(waiting.at(-1));
  };
}
