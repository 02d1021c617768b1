// Every page works without this; it only saves steps.
for (const time of document.querySelectorAll("time[datetime]")) {
  time.title = time.textContent;
  time.textContent = new Date(time.dateTime).toLocaleString(
    document.documentElement.lang == "en" ? undefined : document.documentElement.lang,
    { year: "numeric", month: "short", day: "numeric", hour: "2-digit", minute: "2-digit",
      second: time.dataset.seconds, timeZoneName: "short" });
}

// A personal link holds its token after the #. Take it out of the address bar at once.
const token = document.getElementById("token");
function takeToken() {
  if (!token || !location.hash) return;
  token.value = location.hash.slice(1);
  history.replaceState(null, "", location.pathname + location.search);
  token.form.querySelector("button").focus();
}
takeToken();
addEventListener("hashchange", takeToken);

for (const link of document.querySelectorAll("[data-back]")) {
  link.hidden = history.length < 2;
  link.addEventListener("click", () => history.back());
}

const picker = document.querySelector(".drop input");
if (picker) {
  picker.addEventListener("change", () => {
    const size = [...picker.files].reduce((sum, file) => sum + file.size, 0);
    picker.setCustomValidity(size > picker.dataset.most ? picker.dataset.tooLarge : "");
    picker.reportValidity();
  });
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    picker.files = event.dataTransfer.files;
    picker.dispatchEvent(new Event("change"));
  });
}

// Saving one essay's mark reloads the page, which must not lose what was typed for the others.
for (const form of document.querySelectorAll("form[data-draft]")) {
  const fields = [form.elements.mark, form.elements.comment], key = form.dataset.draft;
  JSON.parse(sessionStorage.getItem(key))?.forEach((value, at) => (fields[at].value = value));
  form.addEventListener("input", () =>
    sessionStorage.setItem(key, JSON.stringify(fields.map((field) => field.value))));
  form.addEventListener("submit", () => sessionStorage.removeItem(key));
}

const quiz = document.getElementById("quiz");
if (quiz) {
  const status = document.getElementById("saving"), changed = new Set();
  let timer, saving = Promise.resolve();
  async function save() {
    const body = new URLSearchParams(new FormData(quiz)), questions = [...changed];
    if (!questions.length) return;
    changed.clear();
    body.set("action", "autosave");
    questions.forEach((question) => body.append("changed", question));
    const reply = await fetch(location.pathname, { method: "POST", body }).catch(() => null);
    if (!reply?.ok) questions.forEach((question) => changed.add(question));
    status.textContent = reply?.ok ? status.dataset.saved : status.dataset.unsaved;
  }
  quiz.addEventListener("input", (event) => {
    changed.add(event.target.name.slice("q-".length));
    status.textContent = "";
    clearTimeout(timer);
    timer = setTimeout(() => (saving = saving.then(save)), 800);
  });
  quiz.addEventListener("submit", () => changed.clear());
  addEventListener("beforeunload", (event) => changed.size && event.preventDefault());
}
