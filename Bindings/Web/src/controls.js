// What a click on a copy button, a card's button or a link does.

const COPIED_DURATION = 1500;

/**
 * Its symbol comes from the style sheet, so that it adds no text to a selection.
 * @param {Element} block
 * @param {string} label
 */
export function addCopyButton(block, label) {
  const button = document.createElement("button");
  button.type = "button";
  button.className = "copy";
  button.title = label;
  button.setAttribute("aria-label", label);
  block.append(button);
}

/**
 * @param {HTMLElement} host
 * @param {MouseEvent} click
 */
export function handleClick(host, click) {
  const control = click.target instanceof Element ? click.target.closest("a[href], button") : null;
  if (!(control instanceof HTMLElement) || !host.contains(control)) return;
  if (control instanceof HTMLAnchorElement) {
    follow(host, control, click);
  } else if (control.matches(".copy")) {
    copy(host, control).catch(reportError);
  } else if (control.matches("[data-action]")) {
    announce(host, "card-action", actionOf(control));
  }
}

/**
 * Returns false if a listener has prevented what would follow.
 * @param {HTMLElement} host
 * @param {string} type
 * @param {object} detail
 */
export function announce(host, type, detail) {
  return host.dispatchEvent(new CustomEvent(type, { detail, bubbles: true, composed: true, cancelable: true }));
}

/**
 * @param {HTMLElement} host
 * @param {HTMLAnchorElement} link
 * @param {MouseEvent} click
 */
function follow(host, link, click) {
  const href = link.getAttribute("href") ?? "";
  if (!announce(host, "link-click", { href, link })) return click.preventDefault();
  if (!link.matches(".footnote-ref > a")) return;
  // An app may keep its route in the address's fragment.
  click.preventDefault();
  const label = host.querySelector(`#${CSS.escape(href.slice(1))}`);
  if (!(label instanceof HTMLElement)) return;
  label.tabIndex = -1;
  label.focus();
}

/**
 * @param {HTMLElement} host
 * @param {HTMLElement} button
 */
async function copy(host, button) {
  const code = button.parentElement?.textContent ?? "";
  if (!announce(host, "code-copy", { code })) return;
  await navigator.clipboard.writeText(code);
  button.classList.add("copied");
  setTimeout(() => button.classList.remove("copied"), COPIED_DURATION);
}

/**
 * @param {HTMLElement} button
 * @returns {import("../stream-markdown").CardAction}
 */
function actionOf(button) {
  const { card = "", action = "", mode = "", payload } = button.dataset;
  const fields = button.closest("section.panel")?.querySelectorAll("[data-input]") ?? [];
  const inputs = Object.fromEntries(Array.from(fields, (field) => [field.getAttribute("data-input"), valueOf(field)]));
  return { card, action, mode, payload: payload === undefined ? undefined : JSON.parse(payload), inputs };
}

/** @param {Element} field */
function valueOf(field) {
  if (field instanceof HTMLSelectElement) {
    return field.multiple ? Array.from(field.selectedOptions, (option) => option.value) : field.value;
  }
  const input = /** @type {HTMLInputElement} */ (field);
  return input.type === "checkbox" ? input.checked : input.value;
}
