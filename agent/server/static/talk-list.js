// The console's running list of turns and replies. Each turn's speaker is a menu, to correct it.

import { $, element, marked, Recent, runningList } from "./dom.js";
import { label, word } from "./language.js";

export function showTalk(link, correct) {
  const add = runningList($("talk"));
  const turns = new Recent();
  let names = [];

  function fillMenu(menu) {
    const { speaker } = menu.dataset;
    const options = [...new Set([speaker, ...names])].map((name) =>
      name ? new Option(name, name) : label("someone", "option", { value: "", disabled: true }),
    );
    menu.replaceChildren(...options);
    menu.value = speaker;
  }

  function turnItem(turn) {
    const menu = element("select", { lang: "ja", ariaLabel: word("correct_speaker") });
    Object.assign(menu.dataset, { speaker: turn.speaker ?? "", hint: "correct_speaker" });
    fillMenu(menu);
    menu.onchange = () => {
      correct(turn.id, menu.value);
      menu.value = menu.dataset.speaker; // Until the room confirms it.
    };
    const notes = [
      turn.care && label(turn.care, "span", { className: "tag care" }),
      turn.score !== null && element("span", { className: "tag" }, label(turn.emotion), ` ${Math.round(100 * turn.score)}%`),
      turn.reason && element("span", { lang: "ja" }, turn.reason),
      turn.private && label("private"),
    ];
    const words = element("p", { lang: "ja" }, ...marked(turn.text, turn.cause));
    const item = element("li", {}, menu, element("div", {}, words, element("small", {}, ...notes)));
    item.dataset.emotion = turn.emotion;
    return item;
  }

  link.on("transcript", (turn) => {
    const [earlier, item] = [turns.get(turn.id), turnItem(turn)];
    if (earlier?.text === turn.text) {
      earlier.item.replaceWith(item);
    } else {
      // The server has restarted, and the earlier menu would now correct this turn.
      if (earlier) earlier.item.querySelector("select").disabled = true;
      add(item);
    }
    turns.set(turn.id, { text: turn.text, item });
  });

  link.on("reply", ({ text }) => {
    add(element("li", { className: "robot" }, label("robot", "b"), element("p", { lang: "ja" }, text)));
  });

  link.on("state", ({ shares }) => {
    const present = Object.keys(shares).filter(Boolean);
    if (present.join("\n") === names.join("\n")) return;
    names = present;
    $("talk").querySelectorAll("select").forEach(fillMenu);
  });
}
