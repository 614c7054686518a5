// Keeps what was typed and has not reached the server, which keeps the rest in the history.
// It is in the browser's storage, so it outlasts a closed tab, a login that has expired and a server that is away.

const MAX_DRAFTS = 10;
const form = document.getElementById("question");
const fields = [form.elements.query, form.elements.parameters];
const key = `drafts of ${form.dataset.user}`;
const drafts = () => JSON.parse(localStorage.getItem(key)) ?? [];
const others = () => drafts().filter((draft) => draft.id !== history.state?.draft);
const typed = () => fields.map(({ value }) => value);

function open({ id, texts }) {
  history.replaceState({ draft: id }, "", form.action);
  fields.forEach((field, place) => {
    field.value = texts[place];
    field.dispatchEvent(new Event("change"));
  });
}

// The drafts that are not in the editor head the history.
function list() {
  const menu = document.querySelector("#history ul");
  for (const row of menu.querySelectorAll(".draft")) row.remove();
  menu.prepend(...others().map((draft) => {
    const [row, button, code, note] = ["li", "button", "code", "small"].map((name) => document.createElement(name));
    code.textContent = draft.texts[0].slice(0, 200);
    note.textContent = "Not run";
    button.append(code, note);
    button.addEventListener("click", () => {
      open(draft);
      list();
      menu.closest("details").open = false;
    });
    row.append(button);
    return Object.assign(row, { className: "draft" });
  }));
}

form.addEventListener("input", ({ target }) => {
  if (!fields.includes(target)) return;
  // Going back or reloading then brings this draft, and not the example that it began as.
  if (!history.state?.draft) history.replaceState({ draft: Date.now() }, "", form.action);
  const draft = { id: history.state.draft, texts: typed(), at: Date.now() / 1000 };
  localStorage.setItem(key, JSON.stringify([...(draft.texts[0].trim() ? [draft] : []), ...others()].slice(0, MAX_DRAFTS)));
});

let sent;
form.addEventListener("formdata", () => (sent = JSON.stringify(typed())));

document.addEventListener("answered", ({ detail }) => {
  if (detail.form.id === "clear-history") localStorage.removeItem(key);
  if (detail.form === form && sent === JSON.stringify(typed())) localStorage.setItem(key, JSON.stringify(others()));
  list();
});

// The page comes with the last query that was run, which only a later draft replaces.
const own = drafts().find((draft) => draft.id === history.state?.draft);
const newest = drafts().find(({ at }) => !location.search && at > form.dataset.lastRun);
if (own ?? newest) open(own ?? newest);
list();
