// Sphinx cuts a search excerpt from the page's text, in which a formula is still TeX.
const PLAIN = [
  [/\\[()[\]]|\$|\\(begin|end)\{\w+\*?\}/g, ""],
  [/\^\{?\\top\}?/g, "ᵀ"],
  [/\^\{-1\}/g, "⁻¹"],
  [/\^([23])/g, (_, digit) => ({ 2: "²", 3: "³" })[digit]],
  [/_(\d)/g, (_, digit) => "₀₁₂₃₄₅₆₇₈₉"[digit]],
  [/\\hat\s*\{?(\w)\}?/g, "$1\u0302"],
  [/\\bar\s*\{?(\w)\}?/g, "$1\u0304"],
  [/\\[td]?frac\{([^{}]*)\}\{([^{}]*)\}/g, "($1)/($2)"],
  [/\\\\|&|\\[,;! ]/g, " "],
  [/\\(math[a-z]+|boldsymbol|text[a-z]*|operatorname|left|right|[bB]igg?[lr]?|q?quad)\b/g, ""],
  [/\\([a-zA-Z]+)/g, (_, name) => SYMBOLS[name] ?? name],
  [/[{}\\]/g, ""],
];
const SYMBOLS = {
  ...{ beta: "β", theta: "θ", lambda: "λ", sigma: "σ", varepsilon: "ε", delta: "δ" },
  ...{ sum: "Σ", nabla: "∇", partial: "∂", sqrt: "√", times: "×", cdot: "·", pm: "±" },
  ...{ approx: "≈", le: "≤", ge: "≥", ne: "≠", ldots: "…", dots: "…", cdots: "…" },
};

addEventListener("DOMContentLoaded", () => {
  if (typeof Search === "undefined") return; // not the search page
  const { htmlToText } = Search;
  Search.htmlToText = (html, anchor) => {
    const page = new DOMParser().parseFromString(html, "text/html");
    page.querySelector(".live-link")?.remove();
    for (const formula of page.querySelectorAll(".math, summary")) {
      formula.textContent = PLAIN.reduce(
        (text, rule) => text.replace(...rule),
        formula.textContent,
      );
    }
    return htmlToText(page.documentElement.outerHTML, anchor);
  };
});
