// Sends forms without leaving the page. A form is cleared only once the server has accepted it.

import { copy, emptyClipboard } from "./clipboard.js";
import { saveDrafts } from "./drafts.js";
import { parse, refresh, show } from "./live.js";
import { clearToast, toast } from "./toast.js";

const UNREACHABLE =
  "Commish did not answer, so this may not have been done. What you typed is kept. " +
  "A reply is safe to send again; after any other form, look at the page first.";

// Each form on its way, and the promise of whether it got there.
const sending = new Map();

export function handleForms() {
  document.addEventListener("submit", onSubmit);
  document.addEventListener("click", onClick);
  document.addEventListener("toggle", focusSheet, true);
}

async function onSubmit(event) {
  const form = event.target;
  if ("plain" in form.dataset) return;
  event.preventDefault();
  if (sending.has(form) || (form.dataset.confirm && !confirm(form.dataset.confirm))) return;
  form.ariaBusy = "true";
  clearToast();
  sending.set(form, ("paste" in form.dataset ? copyPaste(form) : send(form)).catch(report));
  await sending.get(form);
  sending.delete(form);
  form.ariaBusy = null;
}

function report(error) {
  toast(error instanceof TypeError ? UNREACHABLE : error.message, "refused");
  return false;
}

// Leaving the page now would cut a copy short, or hide a refusal.
async function followOnceSent(link) {
  const arrived = await Promise.all(sending.values());
  if (arrived.every(Boolean)) setTimeout(() => link.click());
}

async function post(form, headers) {
  const fields = new FormData(form);
  const size = [...fields.values()].reduce((sum, value) => sum + new Blob([value]).size, 0);
  if (size > Number(form.dataset.limit)) {
    throw new Error(`That is too large. Nothing over ${form.dataset.limit / 1e6} MB is read. Send the moves alone.`);
  }
  const body = form.enctype === "multipart/form-data" ? fields : new URLSearchParams(fields);
  const response = await fetch(form.action, { method: "POST", body, headers });
  const text = await response.text();
  if (!response.ok) throw new Error(explanation(response, text));
  return { text, url: response.url };
}

function explanation(response, text) {
  if (response.status === 409 && response.headers.get("Content-Type")?.startsWith("text/plain")) return text;
  const page = parse(text);
  const why = page.getElementById("why");
  return why ? `${page.querySelector("h1").textContent}. ${why.textContent}` : UNREACHABLE;
}

async function copyPaste(form) {
  emptyClipboard();
  const paste = post(form, { Accept: "text/plain" }).then(({ text }) => text);
  await copy(paste, "Copied. Paste it into the model's chat.");
  renewId(form);
  refresh(location.pathname);
  return true;
}

async function send(form) {
  const sent = typedIn(form);
  const card = form.closest("[data-card]");
  const following = card?.contains(document.activeElement) && card.nextElementSibling;
  const { text, url } = await post(form);
  const fresh = parse(text);
  const refusal = fresh.querySelector(".notice.refused");
  if (!refusal) accept(form, sent);
  show(fresh, url);
  refresh(); // Something may have changed while this copy was on its way.
  if (following?.isConnected) following.focus();
  const result = document.getElementById(form.closest("[data-show]")?.dataset.show);
  if (result && result.getBoundingClientRect().top > innerHeight * 0.7) result.scrollIntoView();
  return !refusal;
}

const typedIn = (form) => [...form.querySelectorAll("textarea")].map((box) => box.value).join();

function accept(form, sent) {
  renewId(form);
  if (typedIn(form) !== sent) return; // More was typed while it was on its way.
  form.reset();
  form.closest(":popover-open")?.hidePopover();
  saveDrafts(form);
  if (form.contains(document.activeElement) && sent) document.activeElement.blur();
}

function renewId(form) {
  form.elements.once.value = crypto.getRandomValues(new Uint32Array(3)).join("-");
}

function onClick(event) {
  const copier = event.target.closest("[data-copy]");
  const link = event.target.closest("a[data-dismiss], a[data-in-place]");
  if (copier) copy(Promise.resolve(document.getElementById(copier.dataset.copy).textContent), "Copied.");
  const onward = sending.size > 0 && event.target.closest("a#next, a#chat");
  if (link || onward) event.preventDefault();
  if (link) refresh(link.href);
  if (onward) followOnceSent(onward);
}

function focusSheet({ target, newState }) {
  if (newState === "open" && target.matches(".sheet")) {
    (target.querySelector("select, textarea") ?? target.querySelector("form input:not([type=hidden])"))?.focus();
  }
}
