// Added to the stage by `kikite demo --browser`: English glosses, and an end.

import { $ } from "./dom.js";
import { setWord } from "./language.js";

export function follow(link, fit) {
  let glosses = null;
  $("invite").hidden = true;

  async function onStatus(status) {
    if (status === "online") {
      // The talk begins when this is asked for.
      glosses = fetch("/demo/start", { method: "POST" }).then((response) => response.json());
    } else if (glosses) {
      link.close();
      setWord($("status"), "demo_over");
    }
  }

  link.on("status", onStatus);
  onStatus(link.status);
  link.on("transcript", async () => {
    $("gloss").textContent = (await glosses)[$("words").textContent] ?? "";
    fit();
  });
}
