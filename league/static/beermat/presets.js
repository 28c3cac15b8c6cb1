/** A preset fills in the house rules; changing one by hand leaves the presets. */

for (const preset of document.querySelectorAll("[data-rules]")) {
  preset.addEventListener("change", () => {
    const { form, dataset } = /** @type {HTMLInputElement} */ (preset);
    for (const [name, value] of Object.entries(JSON.parse(dataset.rules ?? "{}"))) {
      // A group of radio buttons takes a value just as one field does.
      const field = /** @type {HTMLInputElement} */ (form?.elements.namedItem(name));
      if (field.type === "checkbox") field.checked = value;
      else field.value = value ?? "";
    }
  });
}
for (const options of document.querySelectorAll("[data-options]")) {
  options.addEventListener("input", () => {
    const own = options.closest("form")?.querySelector("[data-own]");
    /** @type {HTMLInputElement} */ (own).checked = true;
  });
}
