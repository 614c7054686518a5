// Cards: opening them in place, noting those that were passed over, and hiding those that a mute covers.

const cards = () => [...document.querySelectorAll(".card[data-story]")];
const seen = new WeakSet();
const reported = new WeakSet();
const RESTING_MS = 2000;
let telling;
let told = 0;

// A card counts as seen once its whole headline has been on the screen.
const watcher = new IntersectionObserver(
  (entries) => {
    entries.filter((entry) => entry.isIntersecting).forEach(({ target }) => seen.add(target.closest(".card")));
    clearTimeout(telling);
    telling = setTimeout(tellSeen, RESTING_MS);
  },
  { threshold: 0.95 },
);
const watch = () => cards().forEach((card) => watcher.observe(card.querySelector("h2")));

function passedOver(opened) {
  const above = cards().slice(0, cards().indexOf(opened));
  return above.filter((card) => seen.has(card) && !reported.has(card) && !card.matches("[hidden], :has([data-read])"));
}

// The front page lets what was seen sink at the next visit.
function tellSeen() {
  const address = document.querySelector("[data-seen]")?.dataset.seen;
  const shown = cards().filter((card) => seen.has(card));
  if (!address || shown.length === told) return;
  const body = new URLSearchParams(shown.map((card) => ["id", card.dataset.story]));
  body.set("csrf_token", document.querySelector("[name=csrf_token]").value);
  if (navigator.sendBeacon(address, body)) told = shown.length;
}

function unfold(card) {
  card.querySelector(".opener button").ariaExpanded = card.classList.toggle("open");
}

function hide(muted) {
  if (document.querySelector("[data-ignores-mutes]")) return;
  const focused = cards().indexOf(document.activeElement.closest(".card"));
  for (const card of cards()) card.hidden = muted.includes(card.id);
  if (cards()[focused]?.hidden) cards().slice(focused).find((card) => !card.hidden)?.focus({ preventScroll: true });
}

function onSubmit(event) {
  const card = event.target.closest(".card");
  if (!event.target.matches(".opener") || !card?.matches(".open, :has(.body):has([data-read])")) return;
  event.preventDefault();
  unfold(card);
}

function onFormData({ target: form, formData }) {
  if (form.matches(".card .opener")) {
    for (const card of passedOver(form.closest(".card"))) {
      formData.append("above", card.dataset.story);
      reported.add(card);
    }
  } else if (form.matches(".card .menu, #notice form")) {
    for (const card of cards()) formData.append("shown", card.dataset.story);
  }
}

addEventListener("pagehide", tellSeen);
document.addEventListener("submit", onSubmit, true);
document.addEventListener("click", ({ target }) => target.closest(".out")?.closest(".card:not(.open)")?.querySelector(".opener button")?.click());
document.addEventListener("formdata", onFormData, true);
document.addEventListener("answered", ({ detail: { form, answer } }) => {
  const muted = answer.getElementById("muted");
  if (muted) hide(muted.dataset.stories.split(" "));
  if (form.matches(".opener")) unfold(form.closest(".card"));
  for (const popover of document.querySelectorAll(".popover[open]")) popover.open = false;
});

new MutationObserver(watch).observe(document.querySelector("main"), { childList: true });
watch();
