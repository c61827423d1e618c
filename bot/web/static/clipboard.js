// Three ways to the clipboard, from the best to the one that always works.

import { toast } from "./toast.js";

// `coming` is a promise of the text: Safari allows a write only if it starts within the click.
export async function copy(coming, done) {
  const written = writeWithPermission(coming);
  const text = await coming;
  if ((await written) || writeBySelection(text)) toast(done, "brief");
  else offerToCopy(text);
}

// The clipboard may hold a rival's reply, which must not go to a model if the copy is slow or fails.
export const emptyClipboard = () => writeBySelection("(Nothing was copied. Go back to the desk.)");

async function writeWithPermission(coming) {
  const blob = coming.then((text) => new Blob([text], { type: "text/plain" }));
  blob.catch(() => {}); // The caller reports it.
  try {
    await navigator.clipboard.write([new ClipboardItem({ "text/plain": blob })]);
    return true;
  } catch {
    return false;
  }
}

function boxWith(value) {
  return Object.assign(document.createElement("textarea"), { value, readOnly: true, ariaLabel: "Text to copy" });
}

function writeBySelection(text) {
  const focused = document.activeElement;
  const box = Object.assign(boxWith(text), { className: "unseen" });
  document.getElementById("toast").append(box);
  box.select();
  const copied = document.execCommand("copy");
  box.remove();
  focused?.focus();
  return copied;
}

function offerToCopy(text) {
  const box = boxWith(text);
  toast("The browser kept the clipboard shut. The text is selected: press Ctrl+C, then Esc.", "refused", box);
  box.focus();
  box.select();
}
