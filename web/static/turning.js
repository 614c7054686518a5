// Going on to the next or the previous story, by key, button or swipe, and coming back to a list as it was left.

const SWIPE = { pixels: 70, milliseconds: 600, edge: 24 }; // The edges of the screen are the system's own.
const READING_MS = 10000;
const pager = document.querySelector(".pager");

function turn(step, from) {
  const link = pager?.querySelector(step > 0 ? "[rel=next]" : "[rel=prev]");
  if (pager) return link && location.replace(link.href); // Back then leads straight to the list.
  const cards = [...document.querySelectorAll(".card[data-story]:not([hidden])")];
  const onScreen = (card) => card.getBoundingClientRect().bottom > 100;
  const left = from ?? document.activeElement.closest(".card") ?? cards.filter(onScreen).find((card) => card.matches(".open"));
  const card = left ? cards[cards.indexOf(left) + step] : cards.find(onScreen);
  if (!card) return step > 0 && document.querySelector(".paging [rel=next]")?.click();
  if (left?.matches(".open")) left.querySelector(".opener button").click();
  if (!card.matches(".open")) card.querySelector(".opener button").click();
  card.focus({ preventScroll: true });
  card.scrollIntoView();
}

// The address that Back will ask for names this page of the list, and the cards that are open.
function markAddress() {
  const token = document.querySelector("[data-list]")?.dataset.list;
  const open = [...document.querySelectorAll(".card.open")].map((card) => `&open=${card.id}`).join("");
  if (token) history.replaceState(null, "", `${plainAddress()}${plainAddress().includes("?") ? "&" : "?"}back=${token}${open}`);
}

const plainAddress = () => location.pathname + location.search.replace(/[?&]back=.*/, "");

document.addEventListener("turn", ({ detail: step }) => turn(step));

addEventListener("click", (event) => {
  const [button, link] = ["[data-turn]", "a[href]:not([target], [download], [href^='#'])"].map((one) => event.target.closest(one));
  if (button) turn(Number(button.dataset.turn), button.closest(".card"));
  if (!link || event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey) return;
  if (!link.matches(".pager [rel]")) return markAddress();
  event.preventDefault();
  location.replace(link.href);
});

addEventListener("submit", ({ target }) => target.matches("[role=search]") && markAddress());

// Reloading is to give a new list.
addEventListener("pageshow", () => /[?&]back=/.test(location.search) && history.replaceState(null, "", plainAddress()));

let touch;
document.addEventListener("touchstart", ({ touches, target, timeStamp }) => {
  const { clientX: x, clientY: y } = touches[0];
  const story = target.closest("main:has(.pager), .card.open");
  const free = touches.length === 1 && visualViewport.scale < 1.05 && !target.closest("pre, table, audio, video, input");
  touch = story && free && x > SWIPE.edge && x < innerWidth - SWIPE.edge ? { x, y, timeStamp, story } : null;
}, { passive: true });

document.addEventListener("touchend", ({ changedTouches: [end], timeStamp }) => {
  if (!touch || timeStamp - touch.timeStamp > SWIPE.milliseconds || !getSelection().isCollapsed) return;
  const [across, down] = [end.clientX - touch.x, end.clientY - touch.y];
  if (Math.abs(across) > Math.max(SWIPE.pixels, 2 * Math.abs(down))) turn(-Math.sign(across), touch.story);
});

// Leafing through pages teaches nothing, but one that stays on the screen counts as opened.
function noteOpened() {
  if (document.hidden) return setTimeout(noteOpened, READING_MS);
  if (document.querySelector(".whole .actions:not([data-read])")) return; // The reader has marked it as unread.
  const body = new URLSearchParams({ csrf_token: document.querySelector("[name=csrf_token]").value });
  fetch(pager.dataset.opened, { method: "POST", body, headers: { "X-In-Place": "1" } }).catch(() => null);
}

if (pager) setTimeout(noteOpened, READING_MS);
