/** Keeps this page, and any link marked data-keep, for when there is no signal. */

// Plain HTTP has no service worker. The pad still queues there, but can't be reopened offline.
if ("serviceWorker" in navigator && location.pathname.startsWith("/t/")) {
  const links = /** @type {NodeListOf<HTMLAnchorElement>} */ (
    document.querySelectorAll("a[data-keep]")
  );
  const paths = [location.pathname, ...[...links].map((link) => link.pathname)];
  navigator.serviceWorker
    .register("/t/worker.js")
    .then(() => caches.open("pages"))
    .then((cache) => cache.addAll(paths))
    .catch(() => {}); // With no signal, whatever was kept before still is.
}
