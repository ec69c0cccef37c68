// This goes at the top of JupyterLite's service worker. A file that is named by its contents
// never changes, so the browser's copy will do, however old the web server says that it is.
const NAMED_BY_CONTENTS = /^(build|extensions|python)\/.*(\.[0-9a-f]{7,}[./]|\?_=)/;

async function fetchOnce(request) {
  const kept = await fetch(request, { cache: "force-cache" });
  const isErrorPage = !kept.ok || kept.headers.get("Content-Type")?.startsWith("text/html");
  return isErrorPage ? fetch(request, { cache: "reload" }) : kept;
}

addEventListener("fetch", (event) => {
  if (!NAMED_BY_CONTENTS.test(event.request.url.replace(registration.scope, ""))) return;
  event.stopImmediatePropagation();
  event.respondWith(fetchOnce(event.request));
});
