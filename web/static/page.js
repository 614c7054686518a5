// Sends forms without leaving the page. The server renders everything; this only swaps elements by their ids.

const byId = (id) => document.getElementById(id);
const parsed = async (response) => new DOMParser().parseFromString(await response.text(), "text/html");
const NOTICE_MS = 8000;
const BUSY_MS = 1000;
const IDLE_MS = 60000;

function swap(elements) {
  for (const element of [...elements]) {
    byId(element.id)?.replaceWith(element);
    if (element.id === "notice") hideLater(element);
  }
}

function hideLater(notice) {
  if (notice.matches(".error")) return;
  setTimeout(() => notice.matches(":hover, :focus-within") ? hideLater(notice) : (notice.hidden = true), NOTICE_MS);
}

function say(text, className = "notice error") {
  const notice = byId("notice").cloneNode(true);
  notice.querySelector("form")?.remove();
  notice.querySelector("p").textContent = text;
  swap([Object.assign(notice, { className, hidden: false })]);
}

// Other scripts add to what is sent on `formdata`, and act on the answer on `answered`.
async function send(form, submitter) {
  const [action, part] = [submitter?.getAttribute("formaction") ?? form.action, form.closest("[id]")];
  const body = new FormData(form, submitter);
  const response = await fetch(action, { method: "POST", body, headers: { "X-In-Place": "1" } });
  if (response.redirected) return location.assign(response.url);
  const answer = await parsed(response);
  // The controls of a live form are not drawn again, so only a fresh page can show an undo.
  if (form.matches("[data-live]")) answer.querySelector("#notice form")?.removeAttribute("data-in-place");
  swap(answer.body.children);
  const lostFocus = !form.isConnected && document.activeElement === document.body;
  if (lostFocus) byId(part.id)?.querySelector(`[data-focus="${submitter?.dataset.focus}"]`)?.focus();
  if (response.ok) document.dispatchEvent(new CustomEvent("answered", { detail: { form, answer } }));
}

// Keeps the inbox's unread counts true.
async function recount() {
  const address = document.querySelector("[data-counts]")?.dataset.counts;
  const response = address && (await fetch(address).catch(() => null));
  if (response?.ok && !response.redirected) swap((await parsed(response)).body.children);
}

document.addEventListener("answered", recount);

// Ranks again, and slides each story from its old place to its new one.
let ranking;
async function rerank(form) {
  const parameters = new URLSearchParams(new FormData(form));
  parameters.set("use", parameters.getAll("use").filter(Boolean).join());
  const url = `${form.action}?${parameters}`.replaceAll("%2C", ",");
  ranking?.abort();
  ranking = new AbortController();
  byId("results").ariaBusy = true;
  const response = await fetch(url, { signal: ranking.signal });
  if (!response.ok || response.redirected) return location.assign(url);
  const page = await parsed(response);
  const stories = () => [...document.querySelectorAll("[data-story]")];
  const before = new Map(stories().map((story) => [story.id, story.offsetTop]));
  const explained = stories().filter((story) => story.querySelector(".why[open]"));
  swap(page.querySelectorAll("#results, #search-options, #context"));
  for (const { id } of explained) byId(id)?.querySelector(".why").setAttribute("open", "");
  history.replaceState(null, "", url);
  const first = document.querySelector(".card .opener, .orders > :last-child .opener, .empty h2");
  byId("announcement").textContent = `Ranked again. ${first?.textContent ?? ""}`;
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  for (const story of stories()) {
    const from = before.has(story.id) ? { translate: `0 ${before.get(story.id) - story.offsetTop}px` } : { opacity: 0 };
    story.animate([{ ...from, offset: 0 }], { duration: 300, easing: "ease-out" });
  }
}

// Keeps the context fading and the progress moving. When work ends, what waited on it is brought up to date.
async function poll() {
  const [wasBusy, wasAsked] = ["[data-busy]", "[data-asked]"].map((state) => byId("activity").matches(state));
  const next = encodeURIComponent(location.pathname + location.search);
  const response = await fetch(`${document.body.dataset.poll}?next=${next}`, { headers: { "X-In-Place": "1" } });
  if (!response.ok || response.redirected) return;
  const parts = [...(await parsed(response)).body.children];
  swap(parts.filter((part) => part.innerHTML !== byId(part.id).innerHTML && !byId(part.id).matches(":focus-within")));
  if (!wasBusy || byId("activity").matches("[data-busy]")) return;
  const untouched = wasAsked && scrollY === 0 && !document.querySelector(".card.open");
  const waiting = [...document.querySelectorAll(`[data-refresh-after-jobs]${untouched ? ", #results" : ""}`)];
  recount();
  if (waiting.length) {
    const page = await parsed(await fetch(location.href));
    swap(waiting.map(({ id }) => page.getElementById(id)).filter(Boolean));
  } else if (byId("results")) {
    byId("activity").hidden = false; // Stories never move under the reader's eyes: they are offered a refresh.
  }
}

function keepPolling() {
  const tick = () => (document.hidden ? Promise.resolve() : poll()).then(keepPolling, keepPolling);
  setTimeout(tick, byId("activity").matches("[data-busy]") ? BUSY_MS : IDLE_MS);
}

function filterRows({ value, dataset }) {
  for (const row of document.querySelectorAll(dataset.filter)) {
    row.hidden = !row.textContent.toLowerCase().includes(value.trim().toLowerCase());
  }
  const around = value ? document.querySelectorAll(`.folder > details:has(li:not([hidden]))`) : [];
  for (const folder of around) folder.open = true;
}

document.addEventListener("submit", async (event) => {
  if (event.defaultPrevented) return;
  const { target: form, submitter } = event;
  const inPlace = form.matches("[data-in-place]");
  if (!inPlace && form.id !== "ranking-controls") {
    form.ariaBusy = true;
    return sessionStorage.setItem("scroll", JSON.stringify([location.href, form.matches("[data-from-top]") ? 0 : scrollY]));
  }
  event.preventDefault();
  if (form.ariaBusy && !form.matches("[data-live]")) return;
  try {
    form.ariaBusy = true;
    await (inPlace ? send(form, submitter) : rerank(form));
  } catch (error) {
    if (error.name === "AbortError") return;
    byId("results")?.removeAttribute("aria-busy");
    say("graphrec cannot be reached. Check that it is running, and try again.");
  } finally {
    form.ariaBusy = null;
  }
});

// What is slow to work out is fetched when its menu opens. Should that fail, the link is still there.
async function fillIn({ target }) {
  const link = target.open && target.querySelector("[data-lazy] a");
  if (!link) return;
  const page = await parsed(await fetch(link.href));
  const lazy = link.isConnected ? [...document.querySelectorAll("[data-lazy]")] : [];
  swap(lazy.map(({ id }) => page.getElementById(id)).filter(Boolean));
}

document.addEventListener("toggle", fillIn, { capture: true });

const reveal = ({ target }) => target.matches(".popover[open]") && target.lastElementChild.scrollIntoView({ block: "nearest" });
document.addEventListener("toggle", reveal, { capture: true });

document.addEventListener("change", ({ target }) => target.closest("[data-live]")?.requestSubmit());

document.addEventListener("input", ({ target }) => {
  if (target.type === "range") target.nextElementSibling.value = target.valueAsNumber.toFixed(2);
  if (target.dataset.filter) filterRows(target);
});

// By the second click of a double click, another button may lie under the pointer: Unsave, or a story behind a menu.
document.addEventListener("click", (event) => event.detail > 1 && event.target.closest("a, button") && event.preventDefault());

document.addEventListener("click", (event) => {
  const { target, detail: clicks } = event;
  if (clicks > 1 && target.closest("button")?.form?.ariaBusy) event.preventDefault(); // A double click sends a form once.
  if (target.dataset.share) share(target.dataset);
  if (target.closest("[data-dismiss]")) byId("notice").hidden = true;
  for (const popover of document.querySelectorAll(".popover[open]")) popover.open = popover.contains(target);
});

// Both ways need HTTPS or localhost. Elsewhere the address is shown, to be copied.
async function share({ share: url, title }) {
  if (navigator.share) return navigator.share({ url, title }).catch(() => null);
  const copied = await navigator.clipboard?.writeText(url).then(() => true, () => false);
  say(copied ? "Copied the story’s address." : url, "notice");
}

// A form that comes back to its own page comes back to the same place on it.
addEventListener("pageshow", () => {
  const [address, top] = JSON.parse(sessionStorage.getItem("scroll")) ?? [];
  sessionStorage.removeItem("scroll");
  if (address === location.href && !document.querySelector("[data-busy]")) scrollTo(0, top);
  for (const form of document.forms) form.ariaBusy = null;
});

// On a phone, the chosen section may lie beyond the end of its row.
for (const chip of document.querySelectorAll(".sections [aria-current]")) chip.parentElement.scrollLeft = chip.offsetLeft - 100;

hideLater(byId("notice"));
if (document.body.dataset.poll) keepPolling();

// The explorer's drafts are not for whoever uses this browser next.
byId("logout")?.addEventListener("submit", () => localStorage.clear());
