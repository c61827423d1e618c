// A link's secret is its fragment. It is taken out of the address bar and posted for a cookie.

const form = document.getElementById("enter");

function enter() {
  const secret = location.hash.slice(1);
  if (!form || !secret || location.pathname !== "/enter") return;
  history.replaceState(null, "", "/enter");
  form.elements.link.value = secret;
  form.submit();
}

addEventListener("hashchange", enter);
enter();
