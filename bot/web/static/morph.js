// Makes the page match a newer copy while keeping focus, open panels and whatever was typed.
// An element with an id is only ever matched with that id, so typed text cannot end up in another's form.

export function morph(node, fresh) {
  if (node.nodeType !== Node.ELEMENT_NODE) {
    if (node.nodeValue !== fresh.nodeValue) node.nodeValue = fresh.nodeValue;
    return;
  }
  // A form keeps its one-time id until it has been accepted, so that a retry is known as one.
  if (node.matches("input[name=once]") && fresh.matches("input[name=once]")) return;
  copyAttributes(node, fresh);
  if (!node.matches("textarea")) morphChildren(node, fresh);
}

function copyAttributes(node, fresh) {
  for (const name of node.getAttributeNames()) {
    if (!fresh.hasAttribute(name) && name !== "open" && name !== "style") node.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (node.getAttribute(name) !== value) node.setAttribute(name, value);
  }
}

// Not `node.id`, which in a form would be a field of that name.
const idOf = (node) => node?.getAttribute?.("id");

function morphChildren(parent, fresh) {
  const wantedIds = new Set([...fresh.children].map(idOf));
  const kept = new Map();
  for (const child of [...parent.children].filter(idOf)) {
    if (wantedIds.has(idOf(child))) kept.set(idOf(child), child);
    else child.remove();
  }
  let cursor = parent.firstChild;
  const dropCursor = () => {
    const gone = cursor;
    cursor = cursor.nextSibling;
    gone.remove();
  };
  for (const wanted of [...fresh.childNodes]) {
    const alike = cursor && !idOf(cursor) && cursor.nodeName === wanted.nodeName;
    const match = idOf(wanted) ? kept.get(idOf(wanted)) : alike && cursor;
    kept.delete(idOf(wanted));
    // Moving an element would take its focus, so what stands in its way goes instead.
    while (match && cursor && cursor !== match && !idOf(cursor)) dropCursor();
    if (match && match === cursor) cursor = cursor.nextSibling;
    else parent.insertBefore(match || wanted, cursor);
    if (match) morph(match, wanted);
  }
  while (cursor) dropCursor();
}
