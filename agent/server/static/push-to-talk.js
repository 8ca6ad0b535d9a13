// The talk button. The microphone is open only while it is held.

import { $, newId } from "./dom.js";
import { setWord } from "./language.js";
import { notify } from "./page.js";

const KEYS = [" ", "Enter"];
const base64 = (buffer) => btoa(String.fromCharCode(...new Uint8Array(buffer)));

/** Calls `hear` with each piece of PCM. Returns a function that closes the microphone after the last piece. */
async function openMicrophone(hear) {
  const context = new AudioContext(); // Made before any wait: Safari starts one only within the press itself.
  let stream;
  const close = () => {
    stream?.getTracks().forEach((track) => track.stop());
    context.close();
  };
  try {
    await context.audioWorklet.addModule("/static/capture.js");
    stream = await navigator.mediaDevices.getUserMedia({ audio: { channelCount: 1, echoCancellation: true } });
  } catch (error) {
    close();
    throw error;
  }
  const capture = new AudioWorkletNode(context, "capture", { numberOfOutputs: 0 });
  const belowNyquist = new BiquadFilterNode(context, { type: "lowpass", frequency: 7000 });
  context.createMediaStreamSource(stream).connect(belowNyquist).connect(capture);
  capture.port.onmessage = ({ data }) => {
    hear(data.pcm, data.end);
    if (data.end) close();
  };
  context.resume();
  return () => {
    stream.getTracks().forEach((track) => track.stop());
    capture.port.postMessage("end");
  };
}

export function startPushToTalk(link, speaker) {
  const button = $("talk");
  let press = null;
  let lastId = null;

  function withhold(why) {
    button.hidden = true;
    setWord($("no-talk"), why).hidden = false;
  }

  function showPhase(key) {
    setWord(button, key).ariaPressed = key === "listening";
  }

  async function begin() {
    if (press) return;
    if (link.status !== "online") return notify("offline");
    const own = (press = { id: newId(), speaker: speaker() });
    const hear = (pcm, end) => {
      if (!own.isLost) link.send({ type: "audio", speaker: own.speaker, id: own.id, pcm: base64(pcm), hold: true, end });
    };
    lastId = own.id;
    showPhase("opening_microphone");
    try {
      own.close = await openMicrophone(hear);
    } catch (error) {
      if (press === own) end();
      notify(error.name === "NotAllowedError" ? "microphone_denied" : "no_microphone");
      return;
    }
    if (press === own) return showPhase("listening");
    own.isLost = true;
    own.close();
    notify("hold_longer");
  }

  function end() {
    press?.close?.();
    press = null;
    showPhase("hold_to_talk");
  }

  if (!isSecureContext) return withhold("needs_https");
  if (!navigator.mediaDevices || !window.AudioWorkletNode) return withhold("no_microphone");
  button.onpointerdown = (event) => {
    if (event.button) return;
    button.setPointerCapture(event.pointerId); // A finger that slides off keeps holding.
    begin();
  };
  button.onpointerup = button.onpointercancel = button.onblur = end;
  button.onkeydown = (event) => void (KEYS.includes(event.key) && !event.repeat && begin());
  button.onkeyup = (event) => void (KEYS.includes(event.key) && end());
  button.oncontextmenu = (event) => event.preventDefault();
  document.addEventListener("visibilitychange", end);
  link.on("error", ({ in_reply_to: id }) => void (press && id === press.id && end()));
  link.on("silence", ({ in_reply_to: id }) => void (id === lastId && notify("nothing_heard")));
  link.on("status", () => {
    if (!press) return;
    press.isLost = true;
    end();
    notify("speech_lost");
  });
}
