// An element names its key in `data-key`, or in `data-item-key` if it acts on the chosen item only.

import { saveDraft } from "./drafts.js";
import { clearToast } from "./toast.js";

const STEPS = { j: 1, k: -1 };
const lettersAllowed = document.getElementById("letter-keys");

const isField = (element) => element.matches("input:not([type=checkbox], [type=file]), textarea, select");
const isSheetOpen = () => Boolean(document.querySelector(".sheet:popover-open"));

export function handleKeys() {
  document.addEventListener("keydown", onKey);
  document.addEventListener("paste", onPaste);
  try {
    lettersAllowed.checked = localStorage.getItem("letter keys") !== "off";
    lettersAllowed.onchange = () => localStorage.setItem("letter keys", lettersAllowed.checked ? "on" : "off");
  } catch {
    // Without storage the choice lasts for this page.
  }
}

function onKey(event) {
  const { key, target } = event;
  const commanded = event.ctrlKey || event.metaKey;
  if (key === "Enter" && commanded && !target.matches("a")) {
    event.preventDefault();
    const form = target.closest("form:has(textarea, select, input:not([type=hidden]))");
    (form ?? document.querySelector("form#reply"))?.requestSubmit();
  } else if (key === "Escape" && !isSheetOpen()) {
    clearToast();
    if (isField(target)) target.blur();
    else document.querySelector("#notices [data-dismiss]")?.click();
  } else if (key.length === 1 && !commanded && !event.altKey && !isField(target) && !isSheetOpen()) {
    if (lettersAllowed.checked && onLetter(event)) event.preventDefault();
  }
}

function onLetter({ key, shiftKey, repeat, target }) {
  // By the Shift key, not the letter's case: Caps Lock must not turn a key into "approve all".
  const letter = shiftKey ? key.toUpperCase() : key.toLowerCase();
  const item = target.closest("[data-item]");
  if (letter in STEPS) return step(item, STEPS[letter]);
  const quoted = CSS.escape(letter);
  const element =
    item?.querySelector(`[data-item-key="${quoted}"]`) ?? document.querySelector(`[data-key="${quoted}"]`);
  if (!element || repeat) return false;
  if (isField(element)) element.focus();
  else element.click();
  return true;
}

function step(item, by) {
  const items = [...document.querySelectorAll("[data-item]")];
  const chosen = item ? items[items.indexOf(item) + by] : items[0];
  chosen?.focus();
  return Boolean(chosen);
}

function onPaste(event) {
  const box = document.getElementById("reply-text");
  const text = event.clipboardData.getData("text/plain");
  if (!box || !text || isField(document.activeElement) || isSheetOpen()) return;
  event.preventDefault();
  box.value += (box.value ? "\n" : "") + text;
  saveDraft(box);
  box.focus();
}
