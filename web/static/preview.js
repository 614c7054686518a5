// Shows what an expression matches while it is typed. The server works that out as it will once the form is sent.

const PAUSE_MS = 350;

function preview(box) {
  const form = box.closest("form");
  const input = form.elements[box.dataset.field];
  const typed = () => form.elements.uri?.value || input.value.trim();
  let timer;

  async function show() {
    const text = typed();
    const address = `${box.dataset.preview}&q=${encodeURIComponent(text)}`;
    const response = text && (await fetch(address, { headers: { "X-In-Place": "1" } }).catch(() => null));
    const html = response?.ok && !response.redirected ? await response.text() : "";
    if (text === typed()) box.replaceChildren(...new DOMParser().parseFromString(html, "text/html").body.children);
  }

  for (const kind of ["input", "picked"]) {
    input.addEventListener(kind, () => {
      clearTimeout(timer);
      timer = setTimeout(show, PAUSE_MS);
    });
  }
  if (typed()) show();
}

document.querySelectorAll("[data-preview]").forEach(preview);
