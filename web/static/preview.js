// Shows what a form would do while it is filled in. The server works that out as it will once the form is sent.

const PAUSE_MS = 350;

function preview(box) {
  const form = box.closest("form");
  let timer;

  function address() {
    const { uri, effect, [box.dataset.field]: input } = form.elements;
    const q = uri?.value || input.value.trim();
    return q && `${box.dataset.preview}&${new URLSearchParams(effect ? { q, effect: effect.value } : { q })}`;
  }

  async function show() {
    const asked = address();
    const response = asked && (await fetch(asked, { headers: { "X-In-Place": "1" } }).catch(() => null));
    const html = response?.ok && !response.redirected ? await response.text() : "";
    if (asked === address()) box.replaceChildren(...new DOMParser().parseFromString(html, "text/html").body.children);
  }

  function showSoon() {
    clearTimeout(timer);
    timer = setTimeout(show, PAUSE_MS);
  }

  for (const kind of ["input", "picked"]) form.addEventListener(kind, showSoon, { capture: true });
  if (address()) show();
}

document.querySelectorAll("[data-preview]").forEach(preview);
