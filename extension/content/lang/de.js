/** German words by which a page is recognised before anything is sent. `boot/words.js` says what each is for. */

klauselWords.add({
  terms:
    /\bagb(?:['’`´]?s)?\b|\b(?:gesch(?:ä|ae|a)fts?|nutzungs|vertrags|verkaufs|kauf|bestell|buchungs|reise|miet|teilnahme|auftrags|abo|zahlungs|liefer)-? ?bedin\w{1,3}gen\b|^bedingungen$|\bkundeninformation(?:en)?\b|^rechtliche(?:s| hinweise)$/,
  withdrawal:
    /\bwie?derruf(?:s-?(?:belehrung|recht|bestimmungen|bedingungen))?\b|\br(?:ü|ue)cktritts(?:recht|belehrung)\b/,
  returns:
    /\b(?:r(?:ü|ue)ck(?:gabe|erstattungs|sende)|retouren)-?(?:recht|belehrung|richtlinien?|bedingungen)\b|^(?:\S+ (?:und|&) )?(?:r(?:ü|ue)ck(?:gabe|sendung(?:en)?)|retouren?|umtausch)(?: (?:und|&) \S+)?$/,
  beforeName: /^(?:unseren?|die|den|allg\w*|und)$/,
  afterName: /^(?:f(?:ü|ue)r|de[rs]|vo[nm]|und|mit|zu[mr]?|inkl)$/,
  beforeOwner: /^(?:von|de[rs]) /,
  aboutTerms:
    /\bneuen?\b|änder|aktualisier|muster(?![- ]?wi)|vorlage|entwurf|ratgeber|erstell|schreib|urteil|gericht|\bbgh\b|unwirksam|unzulässig|abmahn|\b(?:ist|sind|wird|werden|was|wie|warum|aw|wg)\b/,
  otherDocument: /\bbgb\b|gesetz(?:buch|e)?\b|verordnung|lizenz\b|arbeitsvertrag/,
  selfReference:
    /\b(?:diese[n]?|(?:nach)?folgenden?|nachstehenden?|vorliegenden?|unsere) (?:allgemeinen? )?(?:agb|\S{0,12}bedingungen)\b|^allgemeine geschäftsbedingungen (?:\(agb\)|der )/,
  legal:
    /vertragss[cp]|vertragspartner|kaufvertr|zustande|geltungsbereich|eigentumsvorbehalt|unser eigentum|gewährleistungs|mängel|fahrlässig|vorsatz|gerichtsstand|erfüllungsort|unwirksam|schadens?ersatz|verzug|fällig|aufrechn|unternehmer|widerrufs(?:frist|recht)|diesen vertrag|angabe von gründen|rücksendung|zurücksenden|zurückgeben|rückzahlung|kündigung|rücktritt|stornierung|verbindlich|vereinbar|höherer? gewalt|un-kaufrecht|deutsches recht|diese[nr]? (?:agb|allgemeinen|(?:nutzungs|geschäfts)?bedingungen)|haftet|haften|behalten uns|behält sich|berechtigt,|verpflichtet sich|verstößt|verstoß|kündigen|erstatte|anspruch auf|ansprüche|der kunde|auftraggeber|in rechnung|verrechne/,

  mailbox: /\bposteingang\b/,
  mailButton: /antworten|weiterleiten/,
  messageHeader: /^(?:(?:von|absender):.*@|betreff:)/,
  account: /^(?:mein[- ]?|kunden)?konto$|^anmeld(?:en|ung)$|^meine[- ]bestellungen$/,
  articleStep: /^(?:nachrichten|suche|lexikon|ratgeber|thema|gesetze)$/,
  orderDetails: /^(?:(?:ihre|deine) )?(?:(?:liefer|rechnungs|versand)(?:adresse|anschrift)|bestellübersicht|angaben)\b/,
  ownDetails:
    /^(?:hallo|guten tag|(?:liebe|sehr geehrte)r? (?=frau|herr))(?! ?(?:und|liebe)\b) ?[a-zäöü]|\b(?:bestell|kunden|auftrags|vertrags|rechnungs)-?(?:nummer|nr\.?):? ?\w{0,4}-?\d|^(?:(?:bestell|kunden|vertrags)nummer|versicherungsnehmer|vertragsinhaber|mandatsreferenz):?$|\bbestellung #?\d{3}|\bangemeldet als\b|^wir haben (?:ihre|deine)n? \S+ erhalten|^(?:ihr|dein)e? \S+ ist (?:bei uns )?eingegangen/,

  cart: /(?:(?:ihr|dein|mein|zur) )?(?:warenkorb|einkaufs(?:wagen|korb)|kasse|bestell(?:vorgang|abschluss|(?:ü|ue)bersicht)|bestellung (?:abschlie(?:ß|ss)en|(?:über)?prüfen))(?: (?:artikel|zahlung|versand|schritt))?/,
  order: /(?:(?:ihre|deine|meine) )?bestellung/,
  orderButton: /pflichtig |verbindlich b|(?:bestellung|kauf) (?:ab|auf|best)|^(?:jetzt )?bezahlen(?: ?[€\d(]|$)/,
  buyButton: /\b(?:kaufen|bestellen|buchen|bezahlen)\b/,
  onwardButton: /\b(?:weiter|fortfahren|absenden)\b/,
  otherFormsButton: /^(?:\S+ )?(?:bewert|rezension|kommentar|regist)/,
  closeButton: /schlie(?:ß|ss)en$|^zurück$|^abbrechen$/,
  assent: /akzeptier|einverstanden|gelesen|zur kenntnis|stimmen? .{0,120}zu\b|zustimm|bestätig|es gelten|erkenne/,
  privacy: /datenschutz/,
  link: /\ba.?g.?b|bedingung|recht|derruf|r(?:ü|ue)ck|retour|umtausch|versand|liefer|kundeninfo/,
  rules: /(?:bestimmungen|richtlinien?|regeln|ordnung|vertrag|vereinbarung)\b/,
  extra: /newsletter|bonus|treueprogramm|gewinnspiel|gutschein|versicherung|(?:geräte|käufer)schutz/,
  labelWord: /zahlung|info|^(?:vertrag|muster|ändern|anmelden|hier|pdf)$|etikett|partner|händler/,
  addressWord: /^(?:warenkorb|einkaufswagen|kasse|bestell\w*|konto|a[nb]melden|produkte?|zahlung|schritt)$/,
});
