// Every page works without this. It adds focus, and the mock exam's clock and saving as you type.
"use strict";

// Not on a phone's first sight of a problem, where the keyboard would cover it.
if (location.hash || matchMedia("(min-width: 66rem)").matches) {
  addEventListener("load", () => {
    const field = document.querySelector("[data-focus]");
    if (field) setTimeout(() => field.focus({preventScroll: true}));
  });
}

// A double click is one move.
for (const form of document.querySelectorAll("form[data-once]")) {
  let last = -Infinity;
  form.addEventListener("submit", (event) => {
    if (event.timeStamp - last < 1000) event.preventDefault();
    else last = event.timeStamp;
  });
}

const paper = document.getElementById("paper");
if (paper) sit(paper);

function sit(form) {
  const address = form.getAttribute("action");
  const status = document.getElementById("saved");
  const handIn = document.getElementById("hand-in");
  const stored = [...form.querySelectorAll("[name^='was-']")];
  const nameOf = (was) => was.name.slice("was-".length);
  const typed = (was) => new FormData(form).getAll(nameOf(was)).join(", ").trim();

  async function save() {
    const changed = stored.map((was) => [was, typed(was)]).filter(([was, now]) => now !== was.value);
    if (!changed.length) return;
    const body = new URLSearchParams(changed.map(([was, now]) => [nameOf(was), now]));
    body.set("action", "autosave");
    try {
      const reply = await fetch(address, {method: "POST", body, keepalive: true});
      if (reply.status === 409) return location.reload();
      const doubts = await reply.json();
      for (const [was, now] of changed) was.value = now;
      for (const note of form.querySelectorAll(".doubt")) note.textContent = doubts[note.dataset.for] || "";
      status.textContent = status.dataset.saved;
    } catch {
      status.textContent = status.dataset.failed;
      pause = setTimeout(queue, 3000);
    }
  }

  let saving = Promise.resolve(), pause;
  function queue() {
    clearTimeout(pause);
    saving = saving.then(save);
  }
  form.addEventListener("change", queue);
  form.addEventListener("input", () => {
    status.textContent = "";
    clearTimeout(pause);
    pause = setTimeout(queue, 1500);
  });
  addEventListener("pagehide", queue);
  form.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.target.tagName !== "INPUT") return;
    event.preventDefault();
    const fields = [...form.querySelectorAll("input:not([type=hidden]), textarea, #hand-in")];
    fields.slice(fields.indexOf(event.target)).find((field) => field.name !== event.target.name).focus();
  });
  handIn.addEventListener("click", (event) => {
    if (stored.some((was) => !typed(was)) && !confirm(handIn.dataset.confirm)) event.preventDefault();
  });

  const clock = document.querySelector("[data-seconds]");
  const deadline = Date.now() + 1000 * (Number(clock.dataset.seconds) + 1);
  (function tick() {
    const left = Math.max(0, Math.ceil((deadline - Date.now()) / 1000));
    clock.textContent = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
    if (left) setTimeout(tick, 250);
    else form.requestSubmit(handIn);
  })();
}
