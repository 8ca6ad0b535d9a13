// The robot's face. Its shapes are in stage.html and its expressions in face.css.

import { $ } from "./dom.js";

const face = $("face");

/** Turns towards an element, or with none, to everyone. */
export function lookAt(target) {
  const box = target?.getBoundingClientRect();
  face.style.setProperty("--x", box ? ((2 * box.left + box.width) / innerWidth - 1).toFixed(2) : 0);
  face.style.setProperty("--y", box ? 1 : 0);
}

export function express(expression) {
  face.dataset.expression = expression;
}

export function perform(gesture) {
  face.dataset.gesture = "";
  face.getBoundingClientRect(); // So that the same gesture plays again.
  face.dataset.gesture = gesture ?? "";
}

export function moveMouth(isTalking) {
  face.classList.toggle("talking", isTalking);
}
