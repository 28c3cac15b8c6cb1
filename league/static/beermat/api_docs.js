// Starts Swagger UI from here, because the Content-Security-Policy allows no inline script.

const { SwaggerUIBundle } = /** @type {any} */ (window);
const domNode = /** @type {HTMLElement} */ (document.getElementById("api"));

SwaggerUIBundle({ domNode, url: domNode.dataset.schema, deepLinking: true, validatorUrl: null });
