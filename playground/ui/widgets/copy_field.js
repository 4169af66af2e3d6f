// navigator.clipboard exists only on https and localhost, and a class is often served over http.

// Clicking Copy also leaves the field that was being typed in, so newer text may be on its way.
// Until the person does something else, that is copied too. The press counts, not just the click:
// Streamlit may rebuild the dialog while the button is held down, and then no click follows.
let wanted = "";
for (const type of ["pointerdown", "keydown"]) addEventListener(type, () => (wanted = ""), true);

/** @param {{ data: { label: string, text: string }, parentElement: ShadowRoot }} component */
export default function ({ data, parentElement }) {
  const field = /** @type {HTMLInputElement} */ (parentElement.querySelector("input"));
  const button = /** @type {HTMLButtonElement} */ (parentElement.querySelector("button"));
  const copy = () => {
    field.focus();
    field.select();
    if (document.execCommand("copy")) button.textContent = "Copied";
    button.focus();
  };
  field.value = data.text;
  field.ariaLabel = `The ${data.label}`;
  field.onfocus = () => field.select();
  button.textContent = `Copy ${data.label}`;
  button.onpointerdown = () => (wanted = data.label);
  button.onclick = () => {
    wanted = data.label;
    copy();
  };
  if (wanted === data.label) copy();
}
