// Offers the browser's own time zone to a user who has not chosen one yet.

const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
for (const option of document.querySelectorAll("[data-local-zone] option")) if (option.value === zone) option.selected = true;
