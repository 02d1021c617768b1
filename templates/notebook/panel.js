// The kernel writes all of a panel's HTML. This script only sends it the form's fields.
// A shadow root keeps the host page's styles, and its formula renderer, out.

function render({ model, el }) {
  const name = model.get("name");
  const host = document.createElement("div");
  const hideRecord = document.createElement("style");
  hideRecord.textContent = `.${name} { display: none; }`;
  el.append(hideRecord, host);
  const root = host.attachShadow({ mode: "open" });
  root.innerHTML = `<style>${model.get("sheet")}</style>
    <div class="panel"><form></form><div aria-live="polite"></div></div>`;
  const panel = root.lastElementChild;
  const [form, output] = panel.children;
  const drawForm = () => (form.innerHTML = model.get("form"));
  const drawOutput = () => (output.innerHTML = model.get("output"));

  // One message at a time, so that a dragged slider does not leave the kernel far behind.
  const queue = [];
  function send(action) {
    const data = new FormData(form);
    const fields = Object.fromEntries([...data.keys()].map((key) => [key, data.getAll(key)]));
    if (action === "change" && queue.length > 1 && queue.at(-1).action === action) queue.pop();
    if (queue.push({ action, fields }) === 1) model.send(queue[0]);
    panel.classList.toggle("busy", queue.some((message) => message.action !== "ping"));
  }

  function receive({ redraw, rerun }) {
    if (!queue.shift()) return drawForm(); // another view of this panel was used
    if (queue.length) model.send(queue[0]);
    else panel.classList.remove("busy");
    if (redraw) drawForm();
    if (rerun) runCell();
    clearTimeout(settling);
    settling = setTimeout(() => ((settling = 0), lockIfStale()), 700);
  }

  // After a reload the kernel can no longer update this cell's record, where answers are saved.
  let settling = 0;
  function lockIfStale() {
    if (!model.get("holds_work") || !el.isConnected || settling || queue.length) return;
    const isStale = !el.getRootNode().querySelector(`.${name}-${model.get("version")}`);
    panel.classList.toggle("locked", isStale);
    form.querySelector("fieldset").disabled = isStale;
  }

  // Where the page is not JupyterLab this does nothing, and the panel says what to do instead.
  function runCell() {
    const cell = el.closest(".jp-Cell.jp-mod-active");
    cell?.focus();
    const keys = { key: "Enter", code: "Enter", keyCode: 13, ctrlKey: true, bubbles: true };
    setTimeout(() => cell?.dispatchEvent(new KeyboardEvent("keydown", keys)), 100);
  }

  form.addEventListener("input", ({ target }) => {
    if (target.type === "range") target.nextElementSibling.value = target.value;
    send("change");
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    send("check");
  });
  form.addEventListener("click", ({ target }) => {
    const { action, move, rerun } = target.dataset;
    const row = target.parentElement;
    if (move === "up" && row.previousElementSibling) row.after(row.previousElementSibling);
    if (move === "down" && row.nextElementSibling) row.before(row.nextElementSibling);
    if (action || move) send(action ?? "change");
    if (rerun !== undefined) runCell();
  });
  panel.addEventListener("pointerenter", lockIfStale);
  panel.addEventListener("focusin", lockIfStale);
  model.on("change:output", drawOutput);
  model.on("msg:custom", receive);
  drawForm();
  drawOutput();
  if (model.get("holds_work")) send("ping");
}

export default { render };
