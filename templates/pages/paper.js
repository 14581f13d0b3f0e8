"use strict";
(() => {
  const byId = (id) => document.getElementById(id);
  const paper = byId("paper").dataset;
  const status = byId("status");
  const parts = [...document.querySelectorAll("[data-label]")];
  const names = [...(byId("student") ? ["student"] : []), ...parts.map((part) => part.dataset.label)];
  // One entry per answer, so that a second tab cannot overwrite the first one's work.
  const prefix = JSON.stringify(["quizgen", 1, paper.exam, paper.paper, paper.student, paper.variant]);
  let savedText = null;
  let kept = true;

  const fields = (name) => [...document.getElementsByName(name)];
  const isTick = (field) => field.type === "radio" || field.type === "checkbox";
  const student = () => paper.student || read("student").trim();

  function read(name) {
    return fields(name).filter((field) => !isTick(field) || field.checked).map((field) => field.value).join(", ");
  }

  function write(name, value) {
    for (const field of fields(name)) {
      if (isTick(field)) field.checked = value.split(", ").includes(field.value);
      else field.value = value;
    }
  }

  function withStorage(use) {
    try {
      use(localStorage);
    } catch {
      kept = false;
      byId("not-kept").hidden = false;
      byId("kept").textContent = byId("not-kept").textContent;
    }
  }

  function restore() {
    withStorage((storage) => names.forEach((name) => write(name, storage.getItem(prefix + name) ?? "")));
    refresh();
  }

  function answerFile() {
    const head = ["version: 1", `exam: ${paper.exam}`, `paper: ${paper.paper}`, `student: ${student()}`];
    if (paper.variant) head.push(`variant: ${paper.variant}`);
    const answers = parts.map(({ dataset: { label } }) => {
      const lines = read(label).trim().split(/\r\n|[\n\r\v\f\x1c-\x1e\x85\u2028\u2029]/);
      return `${label}: ${lines.join("\n  ")}`.trimEnd();
    });
    return [...head, "", ...answers, ""].join("\n");
  }

  function linkTo(part) {
    const link = document.createElement("a");
    link.href = `#${part.id}`;
    link.textContent = part.dataset.label;
    return link;
  }

  function refresh() {
    const empty = parts.filter((part) => !read(part.dataset.label).trim());
    for (const part of parts) {
      part.classList.toggle("empty", empty.includes(part));
      const printed = part.querySelector(".printed");
      if (printed) printed.textContent = read(part.dataset.label);
    }
    const progress = byId("progress");
    progress.textContent = progress.dataset.text
      .replace("{done}", parts.length - empty.length).replace("{total}", parts.length);
    byId("empty").replaceChildren(...empty.map(linkTo));
    byId("some-empty").hidden = empty.length === 0;
    byId("none-empty").hidden = empty.length > 0;
    byId("file").value = answerFile();
    if (savedText !== null && savedText !== answerFile()) say(status.dataset.changed);
    else if (savedText === null && student()) say("");
  }

  function say(message) {
    if (status.textContent !== message) status.textContent = message;
  }

  function save() {
    if (!student()) {
      say(status.dataset.needId);
      byId("student").focus();
      return;
    }
    savedText = answerFile();
    const link = document.createElement("a");
    link.href = URL.createObjectURL(new Blob([savedText], { type: "text/plain;charset=utf-8" }));
    link.download = `${student().replace(/[^\p{L}\p{N}@._-]/gu, "_")}-answers.txt`;
    link.click();
    say(status.dataset.saved.replace("{file}", link.download));
  }

  document.addEventListener("input", ({ target: { name } }) => {
    withStorage((storage) => storage.setItem(prefix + name, read(name)));
    refresh();
  });
  byId("save").addEventListener("click", save);
  byId("clear").addEventListener("click", () => {
    if (!confirm(byId("clear").dataset.confirm)) return;
    names.forEach((name) => write(name, ""));
    withStorage((storage) => names.forEach((name) => storage.removeItem(prefix + name)));
    refresh();
  });
  addEventListener("storage", ({ key, newValue }) => {
    if (!key?.startsWith(prefix)) return;
    write(key.slice(prefix.length), newValue ?? "");
    refresh();
  });
  addEventListener("beforeunload", (event) => {
    if (!kept && savedText !== answerFile() && names.some(read)) event.preventDefault();
  });
  restore();
})();
