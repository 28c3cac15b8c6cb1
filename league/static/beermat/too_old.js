// Says so on a browser older than iOS 14 or Chrome 86. This file is ES5, which they can all run.

// Those two releases brought replaceChildren. Firefox had it one release before it had the rest.
if (!("replaceChildren" in document.body && "any" in Promise)) sayTooOld();

function sayTooOld() {
  var notice = document.createElement("p");
  notice.className = "problem";
  notice.setAttribute("role", "alert");
  notice.textContent =
    "This browser is too old for Beermat, which needs iOS 14, Chrome 86 or later. " +
    "Update it, or use another phone. You can't keep score here, and pages may look wrong.";
  document.body.insertBefore(notice, document.body.firstChild);
  document.documentElement.className += " too-old";
}
