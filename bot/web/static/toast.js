// Messages of the page's own, in the same place as the server's answers.

const element = (tag, properties) => Object.assign(document.createElement(tag), properties);

export const clearToast = () => document.getElementById("toast").replaceChildren();

export function toast(text, tone, ...extras) {
  const close = element("button", { className: "quiet close", textContent: "×", ariaLabel: "Dismiss" });
  close.onclick = clearToast;
  const notice = element("div", { className: `notice ${tone}` });
  notice.append(element("pre", { textContent: text }), ...extras, close);
  document.getElementById("toast").replaceChildren(notice);
}
