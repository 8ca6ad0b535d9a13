// The people along the foot of the stage, each with their share of the talk.

import { $, element } from "./dom.js";
import { nameOf } from "./language.js";

const COLOURS = ["#0d7377", "#b8501e", "#4558b0", "#a63d72", "#55741c", "#7a5a34"];
const seats = new Map();

/** Someone who has no seat yet gets the colour that the next seat will have. */
export const colourOf = (name) => seatOf(name)?.style.getPropertyValue("--person") || COLOURS[seats.size % COLOURS.length];

function newSeat(name) {
  const share = element("span", { className: "share" });
  const bar = element("span", { className: "bar" }, element("span"));
  const seat = element("li", {}, element("b", {}, nameOf(name)), share, bar);
  seat.style.setProperty("--person", colourOf(name));
  return seat;
}

export const seatOf = (name) => seats.get(name ?? "");

export function showShares(shares) {
  for (const [name, seat] of seats) {
    if (Object.hasOwn(shares, name)) continue;
    seat.remove();
    seats.delete(name);
  }
  for (const [name, share] of Object.entries(shares)) {
    if (!seats.has(name)) seats.set(name, $("seats").appendChild(newSeat(name)));
    const seat = seats.get(name);
    seat.style.setProperty("--share", share);
    seat.querySelector(".share").textContent = `${Math.round(100 * share)}%`;
  }
  $("seats").classList.toggle("crowded", seats.size > 6);
  $("shares").hidden = !seats.size;
}

export function highlight(chosen) {
  for (const seat of seats.values()) seat.ariaCurrent = seat === chosen;
}
