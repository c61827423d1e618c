// What is typed in a box outlives a reload or a visit to another team, for as long as the tab is open.

const boxes = (root) => root.querySelectorAll("textarea[data-draft]");

export function saveDraft(box) {
  try {
    if (box.value) sessionStorage.setItem(box.dataset.draft, box.value);
    else sessionStorage.removeItem(box.dataset.draft);
  } catch {
    // Storage is full or forbidden. The text is still in its box.
  }
}

export const saveDrafts = (form) => boxes(form).forEach(saveDraft);

export function restoreDrafts() {
  try {
    for (const box of boxes(document)) box.value ||= sessionStorage.getItem(box.dataset.draft) ?? "";
  } catch {
    // Storage is forbidden, so nothing was kept.
  }
}

export function keepDrafts() {
  document.addEventListener("input", ({ target }) => target.dataset.draft && saveDraft(target));
  restoreDrafts();
}
