// Starts Swagger UI from here, because the Content-Security-Policy allows no inline script.

const { SwaggerUIBundle } = /** @type {any} */ (window);
const domNode = /** @type {HTMLElement} */ (document.getElementById("api"));

// Deep links would put a link inside each operation's button, which screen readers can't use.
SwaggerUIBundle({ domNode, url: domNode.dataset.schema, deepLinking: false, validatorUrl: null });
