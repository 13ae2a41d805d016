/** What terms are called in languages that Klausel does not read, so that it can say so. */

klauselWords.add({
  foreign:
    /\bcg[uv]\b|conditions g[eé]n[eé]rales|\S*voorwaarden|condizioni|condiciones|condi[cç][oõ]es|regulamin|\S*villkor|\S*betingelser|\S*vilk[aå]r|podm[ií]nky|\S*ehdot|ászf/,
  beforeName: /^(?:algemene|t[eé]rminos|termos|termini|obchodn[ií]|allm[aä]nna|[ey])$/,
  afterName: /^(?:d[eiu]?|generali|generales|gerais|sklepu)$/,
});
