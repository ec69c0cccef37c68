// Show the demos once their state has come from the kernel. Voilà would ask for them sooner, and
// on a busy machine some would then stay at "model not found".

const VIEW = "application/vnd.jupyter.widget-view+json";
const LOOK_EVERY = 50; // ms; nothing announces that Voilà's script has started

export async function showWidgets() {
  while (!window.jupyterapp?.widgetManager?.restoredStatus) {
    await new Promise((wake) => setTimeout(wake, LOOK_EVERY));
  }
  for (const place of document.querySelectorAll("[data-widget]")) {
    const renderer = window.jupyterapp.widgetManager.rendermime.createRenderer(VIEW);
    renderer.constructor.attach(renderer, place); // Lumino's Widget.attach
    renderer.renderModel({ data: { [VIEW]: { model_id: place.dataset.widget } } });
  }
}
